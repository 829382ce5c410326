import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
p = argparse.ArgumentParser()
p.add_argument("--workers", type=int, default=0)
args = p.parse_args()
X = torch.randn(96, 8)
y = X[:, :3].argmax(1)
level = 0.0


class Noisy(Dataset):
    def __len__(self):
        return len(X)

    def __getitem__(self, i):
        return X[i] + level * torch.randn(8), y[i]


model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
ds = Noisy()
extra = {"num_workers": args.workers, "persistent_workers": True} if args.workers else {}
loader = DataLoader(ds, batch_size=32, shuffle=True, **extra)
for epoch in range(4):
    level = 0.5 * epoch
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
