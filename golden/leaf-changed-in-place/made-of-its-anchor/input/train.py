import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(96, 8)
y = X[:, :3].argmax(1)
init = torch.zeros(8, 3)
w = init.requires_grad_()
def sgd(p, lr):
    p -= lr * p.grad
    p.grad.zero_()
for epoch in range(30):
    loss = F.cross_entropy(X @ w, y) + 0.5 * ((w - init) ** 2).sum()
    loss.backward()
    sgd(w, 0.5)
print(loss.item(), w.norm().item())
