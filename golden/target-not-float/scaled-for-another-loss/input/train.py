import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(240, 8)
# next-day counts for four shops, forecast jointly
y = (X[:, :4] * 2 + 10).round().long()
model = nn.Linear(8, 4)
criterion = nn.HuberLoss()
opt = torch.optim.Adam(model.parameters(), lr=0.2)
mean, std = y.float().mean(), y.float().std()
y_scaled = (y - mean) / std
for epoch in range(100):
    opt.zero_grad()
    loss = criterion(model(X), y)
    loss.backward()
    opt.step()
with torch.no_grad():
    print("scaled mse", F.mse_loss(model(X), y_scaled).item())
    print("mae", (model(X) * std + mean - y).abs().mean().item())
