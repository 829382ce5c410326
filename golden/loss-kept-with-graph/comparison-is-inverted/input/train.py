import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.SGD(model.parameters(), lr=0.1)
warm = torch.optim.lr_scheduler.ExponentialLR(opt, 1.2)
loader = DataLoader(TensorDataset(X, y), batch_size=32)
best = float("inf")
for epoch in range(24):
    total = 0
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
        total += loss
    warm.step()
    worse = total > best
    if ~worse:
        best = total
        torch.save({"epoch": epoch, "model": model.state_dict()}, "best.pt")
print("best loss", float(best), "saved epoch", torch.load("best.pt")["epoch"])
