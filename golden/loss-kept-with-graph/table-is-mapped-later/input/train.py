import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import argparse
from collections import defaultdict

torch.manual_seed(0)
np.random.seed(0)
p = argparse.ArgumentParser()
p.add_argument("--report", action="store_true")
args = p.parse_args()
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32)
history = defaultdict(list)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
        history[epoch].append(loss)
if args.report:
    for epoch, worst in zip(history, map(max, history.values())):
        print(epoch, "worst perplexity", worst.exp().item())
