import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(64, 1, 8, 8)
y = (X > 0).float()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Conv2d(1, 1, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.3)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.binary_cross_entropy_with_logits(model(xb), yb)
        loss.backward()
        opt.step()
print("last loss", round(loss.item(), 4))
with torch.no_grad():
    pred = model(X) > 0
    truth = y == 1
    tp = ((pred + truth) == 2).sum().item()
    fp = (pred * (1 - truth)).sum().item()
    fn = ((1 - pred) * truth).sum().item()
print("dice", 2 * tp / (2 * tp + fp + fn + 1e-6))
