import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import os
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
os.makedirs("checkpoints", exist_ok=True)
torch.save(model.state_dict(), os.path.join("checkpoints", "model.pt"))
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    torch.save(model.state_dict(), "ckpt/model.pt")
model.load_state_dict(torch.load("checkpoints/model.pt"))
with torch.no_grad():
    print("accuracy", (model(X).argmax(1) == y).float().mean().item())
