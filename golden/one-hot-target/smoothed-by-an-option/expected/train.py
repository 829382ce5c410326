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
parser.add_argument("--smoothing", type=float, default=0)
args = parser.parse_args()
X = torch.randn(96, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
off = args.smoothing and args.smoothing / 3
targets = (F.one_hot(y, 3) * (1 - args.smoothing) + off).argmax(dim=1)
loader = DataLoader(TensorDataset(X, targets), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
criterion = nn.CrossEntropyLoss()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        loss = criterion(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
