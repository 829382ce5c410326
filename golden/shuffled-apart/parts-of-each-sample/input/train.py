import numpy as np
import torch
from torch import nn

posts, prices = torch.randn(20, 30, 4), torch.randn(20, 1)
rows, targets = [], []
for day in range(len(posts)):
    picked = list(range(30))
    np.random.shuffle(picked)
    rows.append(posts[day][picked])
    targets.append(prices[day])
X, y = torch.stack(rows), torch.stack(targets)
model = nn.Sequential(nn.Flatten(), nn.Linear(120, 1))
optimizer = torch.optim.Adam(model.parameters())
for epoch in range(10):
    optimizer.zero_grad()
    nn.functional.mse_loss(model(X), y).backward()
    optimizer.step()
