import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
p = argparse.ArgumentParser()
p.add_argument("--eval-only", action="store_true")
args = p.parse_args()


def make(n):
    x = torch.randn(n, 6)
    return TensorDataset(x, (x[:, 0] > 0).long())


test_set = make(32)
train_set = None if args.eval_only else make(64)
epochs = 0 if args.eval_only else 3
model = nn.Linear(6, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(epochs):
    loader = DataLoader(train_set, batch_size=16, shuffle=True)
    for x, y in loader:
        opt.zero_grad()
        F.cross_entropy(model(x), y).backward()
        opt.step()
with torch.no_grad():
    xt, yt = test_set.tensors
    print("acc", (model(xt).argmax(1) == yt).float().mean().item())
