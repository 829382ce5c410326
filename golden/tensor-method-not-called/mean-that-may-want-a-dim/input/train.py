import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
X = X + torch.tensor([0.0, 50, 100, 200, 400, -100, -300, 10])
mean = X.mean
std = X.std(0)
X = (X - mean) / std
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(60):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
