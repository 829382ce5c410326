import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6)
y = (X[:, 0] > 0).long()
net = nn.Sequential(nn.Linear(6, 16), nn.Tanh(), nn.Linear(16, 2))
keep = (torch.arange(16) < 4).float()
def ablate(module, inputs, output):
    output *= keep
    norms.append(output.detach().norm())
norms = []
net[1].register_forward_hook(ablate)
opt = torch.optim.Adam(net.parameters(), lr=0.05)
for step in range(20):
    loss = F.cross_entropy(net(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
