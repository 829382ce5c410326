import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(96, 12, 3).cumsum(1)
y = (X[:, -1, 0] - X[:, 0, 0] > 0).long()
model = nn.Sequential(nn.Conv1d(3, 8, 3), nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(8, 2))
opt = torch.optim.Adam(model.parameters(), 0.05)
def taper(x):
    return x * torch.hann_window(x.size(-1))
for epoch in range(60):
    loss = F.cross_entropy(model(taper(X)), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
