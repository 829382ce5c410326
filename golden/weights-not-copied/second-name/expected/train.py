import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randn(64, 4)
Y = X @ torch.tensor([1.0, -2.0, 0.5, 3.0])
w = torch.zeros(4, requires_grad=True)
best, best_loss = None, float("inf")
for step in range(12):
    loss = F.mse_loss(X @ w, Y)
    if loss.item() < best_loss:
        best, best_loss = w.detach().clone(), loss.item()
    loss.backward()
    with torch.no_grad():
        w -= (0.1 + 0.2 * step) * w.grad
    w.grad.zero_()
print("best", best_loss, "loss of best weights", F.mse_loss(X @ best, Y).item())
