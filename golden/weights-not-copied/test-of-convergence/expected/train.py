import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(128, 4)
y = X @ torch.tensor([[1.0], [-2.0], [3.0], [0.5]]) + torch.randn(128, 1)
w = torch.zeros(4, 1, requires_grad=True)
for step in range(200):
    previous = w.detach().clone()
    loss = F.mse_loss(X @ w, y)
    loss.backward()
    with torch.no_grad():
        w -= 0.05 * w.grad
    w.grad.zero_()
    if (w - previous).norm() < 1e-4:
        break
print(step, loss.item())
