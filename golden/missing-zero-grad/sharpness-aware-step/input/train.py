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
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.SGD(model.parameters(), 0.1)
for epoch in range(5):
    for xb, yb in loader:
        # sharpness-aware minimisation
        F.cross_entropy(model(xb), yb).backward()
        with torch.no_grad():
            norm = torch.cat([p.grad.flatten() for p in model.parameters()]).norm()
            eps = [0.5 * p.grad / norm for p in model.parameters()]
            for p, e in zip(model.parameters(), eps):
                p.add_(e)
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        with torch.no_grad():
            for p, e in zip(model.parameters(), eps):
                p.sub_(e)
        opt.step()
print(loss.item())
