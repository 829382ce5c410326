import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = X[:, :1] * 2 - X[:, 1:2]
w = torch.zeros(8, 1, device=device, requires_grad=True)
for t in range(1, 61):
    idx = torch.randint(256, (32,))
    loss = F.mse_loss(X[idx] @ w, y[idx])
    loss.backward()
    with torch.no_grad():
        w -= w + 0.3 * F.softshrink(w.grad, 0.01 * t) / t ** 0.5
print(w.flatten().tolist(), loss.item())
