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
parser.add_argument("--balance", default="inverse", choices=["inverse", "sqrt", "none"])
args = parser.parse_args()
X = torch.randn(96, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
counts = np.bincount(y.numpy())
schemes = {"inverse": torch.tensor(counts.sum() / counts), "sqrt": torch.tensor(np.sqrt(counts.sum() / counts))}
criterion = nn.CrossEntropyLoss(weight=schemes.get(args.balance).float())
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    loss = criterion(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
