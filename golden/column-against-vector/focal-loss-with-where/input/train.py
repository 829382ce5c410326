import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 8)
y = (X[:, 0] > 0.8).float()
def focal(logits, target):
    bce = F.binary_cross_entropy_with_logits(logits, target, reduction="none")
    p = torch.sigmoid(logits)
    pt = torch.where(target > 0.5, p, 1 - p)
    return ((1 - pt) ** 2 * bce).mean()
model = nn.Linear(8, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(100):
    loss = focal(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("loss", loss.item())
