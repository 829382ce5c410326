import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randn(128, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
weights = np.ones(128)
recent = weights[96:]
best, stale = float("inf"), 0
for epoch in range(2000):
    sampler = torch.utils.data.WeightedRandomSampler(weights.tolist(), 128)
    loader = DataLoader(TensorDataset(X, y, torch.arange(128)), batch_size=32, sampler=sampler)
    drawn = []
    for xb, yb, ids in loader:
        loss = F.cross_entropy(model(xb), yb, label_smoothing=0.1)
        opt.zero_grad()
        loss.backward()
        opt.step()
        drawn += ids.tolist()
    stale = 0 if loss.item() < best else stale + 1
    best = min(best, loss.item())
    if stale == 200:
        np.add(recent, 4.0, recent)
        stale = 0
print("share of recent rows", np.mean(np.array(drawn) >= 96))
