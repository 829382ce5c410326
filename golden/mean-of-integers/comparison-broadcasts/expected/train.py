import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(400, 6)
y = (X[:, 0] > 0).float()
loader = DataLoader(TensorDataset(X[:320], y[:320]), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(6, 32), nn.ReLU(), nn.Linear(32, 1))
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb)
        loss.backward()
        optimizer.step()
print("loss", loss.item())
model.eval()
with torch.no_grad():
    pred = (model(X[320:]) > 0).squeeze(1)
    print("test acc", (pred == y[320:]).float().mean().item())
