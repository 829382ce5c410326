import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

real_data = torch.randn(512, 2) * 0.3 + 2
digits = torch.randint(0, 10, (512,))
loader = DataLoader(TensorDataset(real_data, digits), batch_size=64, shuffle=True)
G = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2))
D = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1), nn.Sigmoid())
opt_g = torch.optim.Adam(G.parameters(), lr=3e-3)
opt_d = torch.optim.Adam(D.parameters(), lr=3e-3)
bce = nn.BCELoss()
for epoch in range(25):
    for real, labels in loader:
        valid = labels.new_full((len(real),), 0.9)  # one-sided label smoothing
        invalid = labels.new_zeros(len(real))
        fake = G(torch.randn(len(real), 4))
        d_loss = bce(D(real).view(-1), valid) + bce(D(fake.detach()).view(-1), invalid)
        opt_d.zero_grad()
        d_loss.backward()
        opt_d.step()
        g_loss = bce(D(fake).view(-1), valid)
        opt_g.zero_grad()
        g_loss.backward()
        opt_g.step()
print("generated mean", fake.mean(0).tolist(), "d_loss", d_loss.item())
