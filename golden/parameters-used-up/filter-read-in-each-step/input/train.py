import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
X = torch.randn(200, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
params = filter(lambda p: p.requires_grad, model.parameters())
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(30):
    loss = F.cross_entropy(model(X), y) + 0.05 * sum(p.pow(2).sum() for p in params)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
