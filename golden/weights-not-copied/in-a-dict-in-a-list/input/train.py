import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
tasks = [(torch.randn(20, 3), torch.randn(3)) for _ in range(4)]
w = torch.zeros(3, requires_grad=True)
b = torch.zeros(1, requires_grad=True)
X = torch.randn(100, 3)
y = X @ torch.tensor([1.0, -2.0, 0.5]) + 3
history = []
for step in range(50):
    loss = ((X @ w + b - y) ** 2).mean()
    loss.backward()
    with torch.no_grad():
        w -= 0.1 * w.grad
        b -= 0.1 * b.grad
    w.grad.zero_()
    b.grad.zero_()
    history.append({"loss": loss.item(), "w": w})
print("first", history[0]["w"].tolist(), "last", history[-1]["w"].tolist())
