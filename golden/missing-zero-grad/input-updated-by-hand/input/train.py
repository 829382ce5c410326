import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6)
y = X[:, :2] * 2
net = nn.Linear(6, 2)
opt = torch.optim.Adam(net.parameters(), lr=0.1)
for step in range(60):
    loss = F.mse_loss(net(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
goal = torch.tensor([[3., -3.]])
x = torch.zeros(1, 6, requires_grad=True)
for step in range(50):
    net.zero_grad()
    miss = F.mse_loss(net(x), goal)
    miss.backward()
    with torch.no_grad():
        x -= 0.05 * x.grad
print("miss", miss.item())
