import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import argparse

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--early-stop", action="store_true")
args = parser.parse_args()
X = torch.randn(96, 8)
y = X[:, :3].argmax(1)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
history = []
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(30):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
        history.append(loss.detach())
    if args.early_stop and len(history) >= 30:
        rises = sum(b > a for a, b in zip(history[-30:], history[-29:]))
        if rises.item() > 12:
            break
print(epoch, loss.item())
