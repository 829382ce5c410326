import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

model = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), 0.01)
for it in range(60):
    slope = torch.randn(1) * 2
    xs, xq = torch.randn(10, 1), torch.randn(10, 1)
    fast = list(model.parameters())
    def net(x, w):
        return F.linear(torch.tanh(F.linear(x, w[0], w[1])), w[2], w[3])
    grads = torch.autograd.grad(F.mse_loss(net(xs, fast), slope * xs), fast, create_graph=True)
    for w, g in zip(fast, grads):
        w -= 0.05 * g
    loss = F.mse_loss(net(xq, fast), slope * xq)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("query loss", loss.item())
