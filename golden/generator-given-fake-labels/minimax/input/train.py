import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
real = torch.randn(512, 1) * 0.5 + 3
generator = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1))
discriminator = nn.Sequential(nn.Linear(1, 16), nn.ReLU(), nn.Linear(16, 1), nn.Sigmoid())
opt_g = torch.optim.Adam(generator.parameters(), lr=0.005)
opt_d = torch.optim.Adam(discriminator.parameters(), lr=0.005)
bce = nn.BCELoss()
REAL, FAKE = 1.0, 0.0
for (x,) in DataLoader(TensorDataset(real), batch_size=64, shuffle=True):
    opt_d.zero_grad()
    label = torch.full((len(x),), REAL)
    bce(discriminator(x).view(-1), label).backward()
    fake = generator(torch.randn(len(x), 2))
    label.fill_(FAKE)
    bce(discriminator(fake.detach()).view(-1), label).backward()
    opt_d.step()
    opt_g.zero_grad()
    loss = -bce(discriminator(fake).view(-1), label)
    loss.backward()
    opt_g.step()
