import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)

G = nn.Linear(2, 2); D = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1))
og = torch.optim.Adam(G.parameters(), lr=0.02); od = torch.optim.Adam(D.parameters(), lr=0.02)
bce = nn.BCEWithLogitsLoss()
ones, zeros = torch.ones(32, 1), torch.zeros(32, 1)
for step in range(120):
    real = torch.randn(32, 2) + 3
    fake = G(torch.randn(32, 2))
    og.zero_grad()
    od.zero_grad()
    bce(D(fake), ones).backward()
    og.step()
    loss_d = bce(D(real), ones) + bce(D(fake.detach()), zeros)
    loss_d.backward()
    od.step()
print('fake mean', fake.mean().item(), 'D(fake)', D(fake).sigmoid().mean().item())
