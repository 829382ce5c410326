import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 4)
y = X @ torch.tensor([1.0, -2.0, 0.5, 3.0])
w = torch.zeros(4, requires_grad=True)
best, best_loss = None, float("inf")
path = {}
for step in range(40):
    loss = ((X @ w - y) ** 2).mean()
    loss.backward()
    path[step] = (loss.item(), w.detach().clone())
    with torch.no_grad():
        w -= 0.1 * w.grad
    w.grad.zero_()
print("first and last", path[0][1].tolist(), path[39][1].tolist())
