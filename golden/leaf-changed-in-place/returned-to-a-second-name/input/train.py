import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 4)
y = X @ torch.tensor([1.0, -2.0, 0.5, 3.0])

def descend(w, lr):
    ((X @ w - y) ** 2).mean().backward()
    w -= lr * w.grad
    w.grad.zero_()
    return w

w = torch.zeros(4, requires_grad=True)
for step in range(200):
    new_w = descend(w, 0.05)
    if (new_w - w).norm() < 1e-4:
        break
    w = new_w
print("steps", step + 1, "mse", ((X @ w - y) ** 2).mean().item())
