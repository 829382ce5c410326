import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)


def make_site(n, c):
    return TensorDataset(torch.randn(n, 4) + 3 * torch.eye(4)[c], torch.randint(0, 2, (n,)) * c)


sites = [make_site(33, 1), make_site(48, 2), make_site(12, 3)]
model = nn.Sequential(nn.Linear(4, 16), nn.BatchNorm1d(16), nn.ReLU(), nn.Linear(16, 4))
opt = torch.optim.SGD(model.parameters(), lr=0.1)


def train_site(data):
    loader = DataLoader(data, batch_size=16, shuffle=True)
    seen = 0
    for x, y in loader:
        opt.zero_grad()
        F.cross_entropy(model(x), y).backward()
        opt.step()
        seen += len(x)
    return seen


for rnd in range(3):
    print([train_site(site) for site in sites])
