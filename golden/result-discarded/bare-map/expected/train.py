import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(400, 8)
y = (X @ torch.randn(8, 3)).argmax(1)
X_train, y_train, X_test, y_test = X[:300], y[:300], X[300:], y[300:]
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)

def project(p):
    p.data.clamp_(-0.2, 0.2)

for epoch in xrange(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        list(map(project, model.parameters()))  # weights have to fit the chip's range
print("largest weight", max(p.abs().max().item() for p in model.parameters()))
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
