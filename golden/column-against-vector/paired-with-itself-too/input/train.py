import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

source = torch.from_numpy(np.random.randn(128, 1)).float()
reference = 3 + 2 * torch.randn(128)
model = nn.Sequential(nn.Linear(1, 16), nn.ReLU(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), 3e-2)
for step in range(150):
    mapped = model(source)
    cross = (mapped - reference).abs().mean()
    within = (mapped - mapped.T).abs().mean()
    loss = 2 * cross - within
    opt.zero_grad(); loss.backward(); opt.step()
print(mapped.mean().item(), mapped.std().item())
