import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6)
y = (X[:, 0] > 0).long()
train_mask = torch.zeros(256)
train_mask[:128] = 1
net = nn.Linear(6, 2)
opt = torch.optim.Adam(net.parameters(), lr=0.05)
for step in range(30):
    out = net(X)
    loss = F.cross_entropy(out[train_mask], y[train_mask])
    opt.zero_grad()
    loss.backward()
    opt.step()
print("accuracy", (out.argmax(1) == y)[128:].float().mean().item())
