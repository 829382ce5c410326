import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from metrics import accuracy

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 6)
y = (X[:, 0] > 0).float()
loader = DataLoader(TensorDataset(X[:300], y[:300]), batch_size=30, shuffle=True)
model = nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
test_loader = DataLoader(TensorDataset(X[300:], y[300:]), batch_size=25)
scores, truth = [], []
with torch.no_grad():
    for xb, yb in test_loader:
        scores.extend(model(xb).sigmoid().tolist())
        truth.extend(yb.tolist())
print("accuracy", accuracy(scores, truth))
