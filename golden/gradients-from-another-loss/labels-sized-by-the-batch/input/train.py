import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader

generator, critic = nn.Linear(4, 2), nn.Linear(2, 1)
opt_g = torch.optim.Adam(generator.parameters())
opt_d = torch.optim.Adam(critic.parameters())
bce = nn.BCEWithLogitsLoss()
for real in DataLoader(torch.randn(64, 2), batch_size=16):
    ones, zeros = torch.ones(real.size(0), 1), torch.zeros(real.size(0), 1)
    opt_g.zero_grad()
    opt_d.zero_grad()
    fake = generator(torch.randn(real.size(0), 4))
    bce(critic(fake), ones).backward()
    opt_g.step()
    (bce(critic(real), ones) + bce(critic(fake.detach()), zeros)).backward()
    opt_d.step()
