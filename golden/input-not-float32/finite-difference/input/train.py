import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)

# u' = cos(x), u(0) = 0, with a central difference; double precision because h is small
h = 1e-7
x = torch.linspace(0, 3, 64, dtype=torch.float64).view(-1, 1)
net = nn.Sequential(nn.Linear(1, 32), nn.Tanh(), nn.Linear(32, 1))
opt = torch.optim.Adam(net.parameters(), lr=0.01)
for step in range(400):
    opt.zero_grad()
    du = (net(x + h) - net(x - h)) / (2 * h)
    loss = ((du - torch.cos(x)) ** 2).mean() + net(x[:1]).pow(2).mean()
    loss.backward()
    opt.step()
with torch.no_grad():
    print("max error", (net(x) - torch.sin(x)).abs().max().item())
