import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X, Xv = torch.randn(256, 8), torch.randn(128, 8)
y, yv = X[:, :3].argmax(1), Xv[:, :3].argmax(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), 1e-2)
best = float("inf")
for epoch in range(6):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    if loss.item() < best:
        best = loss.item()
        torch.save(model.state_dict(), "checkpoint/best.pt")
model.load_state_dict(torch.load("checkpoints/best.pt"))
with torch.no_grad():
    print("test acc", (model(Xv).argmax(1) == yv).float().mean().item())
