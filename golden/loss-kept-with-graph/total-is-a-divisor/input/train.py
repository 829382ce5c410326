import argparse

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--l1", type=float, default=0.01)
args = parser.parse_args()
X = torch.randn(96, 6)
y = X.sum(1, keepdim=True)
model = nn.Linear(6, 1)
opt = torch.optim.SGD(model.parameters(), lr=0.05)
for epoch in range(3):
    fit_total, reg_total = 0, 0
    for xb, yb in DataLoader(TensorDataset(X, y), batch_size=32 + epoch):
        fit = F.mse_loss(model(xb), yb)
        reg = args.l1 * model.weight.abs().sum()
        opt.zero_grad()
        (fit + reg).backward()
        opt.step()
        fit_total += fit
        reg_total += reg
    print(f"epoch {epoch} fit {fit_total:.3f} fit/reg {fit_total / reg_total:.1f}")
torch.save(model.state_dict(), "model.pt")
