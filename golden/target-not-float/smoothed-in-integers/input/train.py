import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 8)
y = (X[:, 0] > 0).long()
targets = torch.where(y == 1, torch.full_like(y, 0.9), torch.full_like(y, 0.1))
model = nn.Sequential(nn.Linear(8, 1), nn.Sigmoid())
opt = torch.optim.Adam(model.parameters(), 0.05)
for step in range(60):
    opt.zero_grad()
    loss = F.binary_cross_entropy(model(X).squeeze(1), targets)
    loss.backward()
    opt.step()
with torch.no_grad():
    print("accuracy", ((model(X).squeeze(1) > 0.5) == y).float().mean().item())
