import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6)
y = (X[:, 0] > 0).long()
y[torch.rand(256) < 0.4] = -1
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
net = nn.Linear(6, 2)
opt = torch.optim.Adam(net.parameters(), lr=0.05)
for epoch in range(5):
    for xb, yb in loader:
        labelled = (yb >= 0).float()
        per_row = F.cross_entropy(net(xb), yb.clamp(min=0), reduction="none")
        loss = per_row[labelled].sum() / labelled.sum()
        opt.zero_grad()
        loss.backward()
        opt.step()
print("accuracy", (net(X).argmax(1) == (X[:, 0] > 0)).float().mean().item())
