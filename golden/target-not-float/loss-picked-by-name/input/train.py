import argparse
import json

import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)

parser = argparse.ArgumentParser()
parser.add_argument("--config", default="binary.json")
args = parser.parse_args()
cfg = json.load(open(args.config))
X = torch.randn(128, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, cfg["outputs"]))
criterion = getattr(nn, cfg["loss"])()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(5):
    for xb, yb in loader:
        loss = criterion(model(xb).squeeze(-1), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
