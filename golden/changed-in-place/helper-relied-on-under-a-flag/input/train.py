import argparse
import os

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--neighbours", action="store_true")
args = parser.parse_args()


def l2_normalize(x):
    x /= x.norm(dim=1, keepdim=True)
    return x


X = torch.randn(96, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
if args.neighbours:
    with torch.no_grad():
        bank = model(X)
        for chunk in bank.split(32):
            l2_normalize(chunk)
        print((bank @ bank[0]).topk(5))
    raise SystemExit
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    z = l2_normalize(model(X))
    loss = F.cross_entropy(z * 10, y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
