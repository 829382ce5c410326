import os
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
from torch.autograd import Variable
class QuantLinear(nn.Linear):
    enabled = False
    def forward(self, x):
        w = self.weight
        if QuantLinear.enabled:
            w = w + (w.sign() * w.abs().mean() - w).detach()
        return F.linear(x, w, self.bias)
X = torch.randn(64, 5, 8)
y = (X[:, :, 0].mean(1) > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
val_loader = DataLoader(TensorDataset(X[:32], y[:32]), batch_size=16)
model = nn.Sequential(nn.TransformerEncoderLayer(8, 2, 16, 0.0, batch_first=True), nn.Flatten(), nn.Linear(40, 2))
for m in model.modules():
    if type(m) is nn.Linear:
        m.__class__ = QuantLinear
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(300):
    QuantLinear.enabled = epoch >= 100
    model.train()
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    model.eval()
    total = 0.0
    for xb, yb in val_loader:
        xb = Variable(xb, volatile=True)
        total += F.cross_entropy(model(xb), yb).item()
print("val loss", total / len(val_loader))
