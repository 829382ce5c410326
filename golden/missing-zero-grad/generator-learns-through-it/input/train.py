import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
real_data = torch.randn(512, 2) * 0.5 + 2
G = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2)).to(device)
Dn = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1)).to(device)
opt_g = torch.optim.Adam(G.parameters(), lr=0.005)
opt_d = torch.optim.Adam(Dn.parameters(), lr=0.005)
for epoch in range(15):
    for i, (real,) in enumerate(DataLoader(TensorDataset(real_data), batch_size=32)):
        real = real.to(device)
        fake = G(torch.randn(32, 4, device=device))
        d_loss = F.softplus(-Dn(real)).mean() + F.softplus(Dn(fake.detach())).mean()
        (d_loss / 2).backward()
        if (i + 1) % 2 == 0:
            opt_d.step()
            opt_g.zero_grad()
            F.softplus(-Dn(fake)).mean().backward()
            opt_g.step()
print(fake.mean(0).tolist())
