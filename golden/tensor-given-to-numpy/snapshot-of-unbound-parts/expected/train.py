import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import numpy as np

torch.manual_seed(0)
np.random.seed(0)
decoder = nn.Linear(2, 6).requires_grad_(False)
target = decoder(torch.tensor([[2.0, -1.0]]))
z = torch.zeros(1, 2, requires_grad=True)
opt = torch.optim.Adam([z], lr=0.1)
path = []
for step in range(50):
    loss = F.mse_loss(decoder(z), target)
    opt.zero_grad()
    loss.backward()
    opt.step()
    u, v = z.unbind(1)
    path.append((u.detach().clone().numpy(), v.detach().clone().numpy()))
print("path length", np.abs(np.diff(np.array(path), axis=0)).sum())
