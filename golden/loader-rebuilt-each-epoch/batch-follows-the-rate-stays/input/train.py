import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

parser = argparse.ArgumentParser()
parser.add_argument("--decay-every", type=int, default=50)
parser.add_argument("--epochs", type=int, default=12)
args = parser.parse_args()
torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(96, 6)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
sched = torch.optim.lr_scheduler.StepLR(opt, args.decay_every, 0.5)
group = opt.param_groups[0]
data = TensorDataset(X, y)
for epoch in range(args.epochs):
    loader = DataLoader(data, batch_size=round(8 * 0.01 / group["lr"]), shuffle=True)
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    sched.step()
print("last batch size", loader.batch_size)
print("loss", round(loss.item(), 4))
