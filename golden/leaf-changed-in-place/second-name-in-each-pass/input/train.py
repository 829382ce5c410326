import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
w = torch.zeros(3, 1, requires_grad=True)
meta_lr, inner_lr = 0.05, 0.1
for step in range(60):
    task = torch.ones(3, 1) + torch.randn(3, 1)
    xs, xq = torch.randn(10, 3), torch.randn(10, 3)
    fast = w
    F.mse_loss(xs @ fast, xs @ task).backward()
    fast -= inner_lr * fast.grad
    w.grad = None
    outer = F.mse_loss(xq @ fast, xq @ task)
    outer.backward()
    with torch.no_grad():
        w -= meta_lr * w.grad
    w.grad = None
print(w.detach().flatten())
