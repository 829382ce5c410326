import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
X = torch.randn(200, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
anchors = [p.detach().clone() for p in model.parameters()]
pairs = zip(model.parameters(), anchors)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(60):
    penalty = sum((p - a).pow(2).sum() for p, a in pairs)
    loss = F.cross_entropy(model(X), y) + penalty
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), float(penalty))
