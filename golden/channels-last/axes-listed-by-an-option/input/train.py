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
parser.add_argument("--axes", type=int, nargs=4, default=[0, 1, 2, 3], help="order that brings the file to NCHW")
args = parser.parse_args()
images = np.random.rand(48, 8, 8, 3).astype(np.float32).transpose(args.axes)
labels = np.random.randint(0, 3, 48)
loader = DataLoader(TensorDataset(torch.tensor(images), torch.tensor(labels)), batch_size=16, shuffle=True)
model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(2):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
