import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.from_numpy(np.random.randn(256, 8) + 3)
y = (X[:, 0] > 3).long()
loader = DataLoader(TensorDataset(X[:192], y[:192]), batch_size=32)
backbone = nn.Sequential(nn.Linear(8, 16), nn.BatchNorm1d(16), nn.ReLU())
head = nn.Sequential(nn.Dropout(0.2), nn.Linear(16, 2))
model = nn.Sequential(backbone, head)
backbone.requires_grad_(False)
backbone.eval()
opt = torch.optim.SGD(head.parameters(), 0.1)
for epoch in range(5):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    model.eval()
    with torch.no_grad():
        print(F.cross_entropy(model(X[192:]), y[192:]).item())
print(backbone[1].num_batches_tracked)
