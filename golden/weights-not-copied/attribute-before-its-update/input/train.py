import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = X @ torch.arange(8.0)
class Regression:
    def __init__(self):
        self.w = torch.zeros(8, requires_grad=True)
    def update(self, lr):
        with torch.no_grad():
            self.w -= lr * self.w.grad
        self.w.grad.zero_()
    def fit(self, X, y, lr=0.05, tol=1e-4):
        for step in range(200):
            previous = self.w
            loss = F.mse_loss(X @ self.w, y)
            loss.backward()
            self.update(lr)
            if (self.w - previous).norm() < tol:
                break
        return step + 1, loss.item()
print(Regression().fit(X, y))
