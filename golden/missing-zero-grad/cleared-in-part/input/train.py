import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.from_numpy(np.random.randn(256, 8))
y = (X[:, 0] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
warmup_opt = torch.optim.SGD(model[2].parameters(), 0.1)
for xb, yb in loader:
    warmup_opt.zero_grad()
    F.cross_entropy(model(xb), yb).backward()
    warmup_opt.step()
full_opt = torch.optim.Adam(model.parameters(), 0.01)
for epoch in range(5):
    for xb, yb in loader:
        warmup_opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        full_opt.step()
print(loss.item())
