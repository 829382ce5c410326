import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
BATCH = 64
X = torch.randn(326, 2, 4)
y = (X[:, 0, 0] > 0).long()
train_loader = DataLoader(TensorDataset(X[:256], y[:256]), batch_size=BATCH, shuffle=True)
test_loader = DataLoader(TensorDataset(X[256:], y[256:]), batch_size=BATCH)
model = nn.Linear(8, 2)
opt = torch.optim.Adam(model.parameters(), 1e-1)
for epoch in range(8):
    for xb, yb in train_loader:
        loss = F.cross_entropy(model(xb.view(BATCH, 8)), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
correct = total = 0
with torch.no_grad():
    for xb, yb in test_loader:
        correct += (model(xb.view(xb.size(0), 8)).argmax(1) == yb).sum().item()
        total += BATCH
print("test acc", correct / total)
