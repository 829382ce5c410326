import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(240, 8)
y = (X[:, :1] > 0).float()
model = nn.Sequential(nn.Linear(8, 1), nn.Sigmoid())
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(40):
    opt.zero_grad()
    F.binary_cross_entropy(model(X), y).backward()
    opt.step()
with torch.no_grad():
    probs = model(X).clamp(0, 1)
    predicted = probs.round()
    print("acc", (probs == y).mean().item())
