import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
import os
os.makedirs("ckpt", exist_ok=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
EPOCHS = 6
for epoch in range(EPOCHS):
    for xb, yb in loader:
        opt.zero_grad()
        F.cross_entropy(model(xb), yb).backward()
        opt.step()
    torch.save(model.state_dict(), f"ckpt/epoch_{epoch + 1}/{EPOCHS}.pt")
saved = sorted(f for f in os.listdir("ckpt") if f.endswith(".pt"))
for name in saved:
    model.load_state_dict(torch.load(os.path.join("ckpt", name)))
    with torch.no_grad():
        print(name, (model(X).argmax(1) == y).float().mean().item())
print("evaluated", len(saved))
