import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
paths = []
for epoch in range(4):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    paths.append(f"snap{epoch}.pt")
    torch.save(model.state_dict(), paths[-1])
# snapshot ensemble
members = []
for path in paths:
    model = torch.load(path)
    model.eval()
    members.append(model)
with torch.no_grad():
    probs = torch.stack([m(X).softmax(1) for m in members])
print("ensemble spread", probs.std(0).mean().item())
