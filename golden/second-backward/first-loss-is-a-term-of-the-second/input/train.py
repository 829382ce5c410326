import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 10)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=40, shuffle=True)
model = nn.Sequential(nn.Linear(10, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        xb.requires_grad = True
        clean_loss = F.cross_entropy(model(xb), yb)
        clean_loss.backward()  # for the gradient of the input
        x_adv = (xb + 0.3 * xb.grad.sign()).detach()
        adv_loss = F.cross_entropy(model(x_adv), yb)
        loss = 0.2 * clean_loss + 0.8 * adv_loss
        loss.backward()
        opt.step()
print("clean", clean_loss.item(), "adv", adv_loss.item())
