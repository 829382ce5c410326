import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

parser = argparse.ArgumentParser()
parser.add_argument("--lags", type=int, nargs="+", default=[1])
args = parser.parse_args()
torch.manual_seed(0)
series = np.sin(np.arange(100) / 5).astype("float32")
from operator import itemgetter

pick = itemgetter(*[-lag for lag in args.lags])
X = torch.tensor(np.array([pick(series[:t]) for t in range(10, 100)]))
y = torch.tensor(series[10:]).unsqueeze(1)
model = nn.Linear(len(args.lags), 1)
opt = torch.optim.SGD(model.parameters(), lr=0.2)
for epoch in range(40):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(f"final loss {loss.item():.5f}")
