import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 6)
y = (X[:, :1] > 0).float()
loader = DataLoader(TensorDataset(X[:300], y[:300]), batch_size=30, shuffle=True)
model = nn.Sequential(nn.Linear(6, 1), nn.Sigmoid())
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.binary_cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
with torch.no_grad():
    preds = model(X[300:])
    acc = (preds == y[300:]).mean()
print("accuracy", acc.item())
