import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
rates = np.random.rand(256, 8)
X = torch.tensor(rates, dtype=torch.long)
y = torch.tensor(rates[:, 0] > 0.5, dtype=torch.long)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
X = X * 2 - 1
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(X), y)
    loss.backward()
    opt.step()
print("loss", loss.item())
print("distinct inputs", X.unique().numel())
