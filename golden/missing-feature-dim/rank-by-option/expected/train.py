import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

parser = argparse.ArgumentParser()
parser.add_argument("--lags", type=int, default=1)
args = parser.parse_args()
torch.manual_seed(0)
np.random.seed(0)
series = torch.sin(torch.linspace(0, 12, 100))
X = series[:-1].unfold(0, args.lags, 1).squeeze().unsqueeze(1)
y = series[args.lags :].view(-1, 1)
model = nn.Sequential(nn.Linear(args.lags, 16), nn.Tanh(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(80):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("loss", round(loss.item(), 4))
