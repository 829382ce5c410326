import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(96, 8)
y = (X[:, 0] > 0).long()
model = nn.Linear(8, 1).to(device)
p = argparse.ArgumentParser()
p.add_argument("--balance", action="store_true")
args = p.parse_args()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(5):
    for xb, yb in loader:
        xb = xb.to(device)
        yb.to(device, torch.float32)
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb.to(xb.dtype), reduction="none")
        if args.balance:
            loss = loss / torch.bincount(yb)[yb] * 16
        loss = loss.mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
