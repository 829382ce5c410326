import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
taus = ((torch.arange(64) + 0.5) / 64).reshape(64, 1)
returns = torch.from_numpy(np.random.randn(6400) * 2 + 1).float()
net = nn.Sequential(nn.Linear(1, 32), nn.Tanh(), nn.Linear(32, 1))
opt = torch.optim.Adam(net.parameters(), 0.03)
log = []
for epoch in range(3):
    for (sample,) in DataLoader(TensorDataset(returns), 64, shuffle=True):
        q = net(taus)
        pairs = F.smooth_l1_loss(q, sample, reduction="none", beta=0.01)
        below = (sample < q.detach()).float()
        loss = ((taus - below).abs() * pairs).mean(1).sum()
        opt.zero_grad()
        loss.backward()
        opt.step()
        log.append(loss.data[0])
with torch.no_grad():
    print("quantiles", net(taus)[[3, 32, 60], 0], "last loss", log[-1])
