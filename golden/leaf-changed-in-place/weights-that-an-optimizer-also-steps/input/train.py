import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
model = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), 1e-2)

def net(x, w):
    return F.linear(torch.tanh(F.linear(x, w[0], w[1])), w[2], w[3])

for it in range(60):
    slope = torch.randn(1)
    xs, xq = torch.randn(10, 1), torch.randn(10, 1)
    fast = list(model.parameters())
    opt.zero_grad()
    F.mse_loss(net(xs, fast), slope * xs).backward()
    for w in fast:
        w -= 0.1 * w.grad  # task-specific weights
    loss = F.mse_loss(net(xq, fast), slope * xq)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("query loss", loss.item())
