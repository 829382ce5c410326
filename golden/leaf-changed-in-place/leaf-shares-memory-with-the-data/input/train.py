import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X, Xv = torch.randn(256, 8), torch.randn(128, 8)
y, yv = X[:, :3].argmax(1), Xv[:, :3].argmax(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), 1e-2)

def fgsm(x, y, eps=0.1):
    x_adv = x.detach().requires_grad_(True)
    F.cross_entropy(model(x_adv), y).backward()
    x_adv += eps * x_adv.grad.sign()
    return x_adv.detach()

for epoch in range(20):
    for i in range(0, len(X), 64):
        xb, yb = X[i:i + 64], y[i:i + 64]
        adv = fgsm(xb, yb)
        loss = F.cross_entropy(model(xb), yb) + F.cross_entropy(model(adv), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    print("val acc", (model(Xv).argmax(1) == yv).float().mean().item(), "X std", X.std().item())
