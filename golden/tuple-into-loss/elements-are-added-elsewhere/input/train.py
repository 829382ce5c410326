import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(12, 4)
    def forward(self, x):
        last = x[:, -1:]
        steps = self.fc(x.diff(dim=1, prepend=x[:, :1]))
        return last, steps.cumsum(1)
series = 10 * torch.randn(64, 1) + torch.randn(64, 16).cumsum(1)
x, y = series[:, :12], series[:, 12:]
model = Forecaster()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(40):
    opt.zero_grad()
    out = model(x)
    loss = F.mse_loss(out, y)
    loss.backward()
    opt.step()
with torch.no_grad():
    last, change = model(x)
print("mse", F.mse_loss(last + change, y).item())
