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
parser.add_argument("--per-target", action="store_true")
args = parser.parse_args()
X = torch.randn(64, 8)
Y = X[:, :3] * 2
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
dims = (0,) if args.per_target else (0, 1)
for epoch in range(3):
    loss = ((model(X) - Y) ** 2).mean(dims)
    opt.zero_grad()
    loss.sum().backward()
    opt.step()
    print("main loss %.4f" % loss.data[0])
