from metrics import METRICS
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
parser.add_argument("--metrics", nargs="+", default=["acc"])
args = parser.parse_args()
X = torch.randn(96, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
train = DataLoader(TensorDataset(X[:64], y[:64]), batch_size=16, shuffle=True)
val = DataLoader(TensorDataset(X[64:], y[64:]), batch_size=16)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(2):
    model.train()
    for xb, yb in train:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    model.eval()
    val_loss, scores = 0.0, dict.fromkeys(args.metrics, 0.0)
    for xb, yb in val:
        val_loss += F.cross_entropy(model(xb), yb).item()
        for name in args.metrics:
            scores[name] += METRICS[name](model, xb, yb)
    print(epoch, val_loss, scores)
