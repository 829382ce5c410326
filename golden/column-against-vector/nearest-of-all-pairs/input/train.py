import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
real = torch.cat([torch.randn(640) * 0.1 - 2, torch.randn(640) * 0.1 + 2])
gen = nn.Sequential(nn.Linear(2, 32), nn.Tanh(), nn.Linear(32, 1))
opt = torch.optim.Adam(gen.parameters(), 0.02)
loader = DataLoader(TensorDataset(real), 32, shuffle=True)
for epoch in range(6):
    total = 0
    for (x,) in loader:
        fake = gen(torch.randn(32, 2))
        d = F.mse_loss(fake, x, reduction="none")
        loss = d.min(dim=0).values.mean() + d.min(dim=-1).values.mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
        total += loss.data[0]
with torch.no_grad():
    s = gen(torch.randn(1000, 2))
print("near a mode", ((s.abs() - 2).abs() < 0.5).float().mean().item(), "std", s.std().item())
