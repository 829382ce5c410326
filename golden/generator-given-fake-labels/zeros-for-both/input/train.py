import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
real = torch.randn(512, 1) * 0.5 + 3
G = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1))
D = nn.Sequential(nn.Linear(1, 16), nn.ReLU(), nn.Linear(16, 1))
opt_g = torch.optim.Adam(G.parameters(), lr=0.005)
opt_d = torch.optim.Adam(D.parameters(), lr=0.005)
bce = nn.BCEWithLogitsLoss()
for epoch in range(25):
    for (x,) in DataLoader(TensorDataset(real), batch_size=64, shuffle=True):
        ones, zeros = torch.ones(len(x), 1), torch.zeros(len(x), 1)
        fake = G(torch.randn(len(x), 2))
        opt_d.zero_grad()
        d_loss = bce(D(x), ones) + bce(D(fake), zeros)
        d_loss.backward()
        opt_d.step()
        opt_g.zero_grad()
        g_loss = bce(D(fake), zeros)
        g_loss.backward()
        opt_g.step()
print("generated mean (real: 3)", G(torch.randn(500, 2)).mean().item())
