import numpy as np
import torch
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 8)
y = X @ torch.randn(8)
w = torch.zeros(8, requires_grad=True)
log_lr = torch.tensor(-5.0, requires_grad=True)
meta = torch.optim.Adam([log_lr], lr=0.1)
for step in range(40):
    loss = F.mse_loss(X[:128] @ w, y[:128])
    loss.backward()
    w -= log_lr.exp() * w.grad
    val = F.mse_loss(X[128:] @ w, y[128:])
    meta.zero_grad()
    val.backward()
    meta.step()
    w.grad.zero_()
print("lr", log_lr.exp().item(), "val", val.item())
