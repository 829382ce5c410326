import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(128, 100)
y = X[:, :1] * 3
weight = torch.randn(100, 1, requires_grad=True)
opt = torch.optim.SGD([weight], 0.1)
initial = weight.detach()
for epoch in range(80):
    loss = F.mse_loss(X @ weight, y) + 1.0 * (weight - initial).pow(2).sum()
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), (weight - initial).norm().item())
