import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(600, 8)
y = (X[:, 0] > 0).float()
loader = DataLoader(TensorDataset(X[:480], y[:480]), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 1), nn.Sigmoid())
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.binary_cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("last loss", round(loss.item(), 4))
model.eval()
preds, truth = [], []
with torch.no_grad():
    for xb, yb in DataLoader(TensorDataset(X[480:], y[480:]), batch_size=40):
        preds.extend(model(xb).round().numpy())
        truth.extend(yb.numpy())
print("test acc", np.mean(np.equal(preds, truth)))
