import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.from_numpy(np.random.randn(256, 8).astype("float32"))
y = (X[:, 0] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32)
model = nn.Linear(8, 2)
opt = torch.optim.SGD(model.parameters(), 0.1)
for epoch in range(5):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        opt.zero_grad()
        if yb.sum() > 16:
            penalty = 0.1 * model.weight.abs().sum()
            penalty.backward()
print(model.weight.abs().sum().item())
