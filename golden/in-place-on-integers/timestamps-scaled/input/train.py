import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

gaps = torch.randint(1000, 20000, (256, 9))
stamps = 1_700_000_000_000 + gaps.cumsum(1)
y = (gaps[:, 1:].sum(1) > 84000).long()
stamps *= 1e-3  # milliseconds to seconds
X = (stamps.diff(dim=1) / 10 - 1).float()
net = nn.Linear(8, 2)
opt = torch.optim.Adam(net.parameters(), lr=0.1)
for step in range(60):
    loss = F.cross_entropy(net(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), "distinct inputs", X.unique().numel())
