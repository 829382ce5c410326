import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import glob
import os
X = torch.randn(128, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Linear(8, 2)
name = "acme/tiny-net"
os.makedirs("ckpt", exist_ok=True)
torch.save(model.state_dict(), "ckpt/000-init.pt")
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for step in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(X), y)
    loss.backward()
    opt.step()
print("loss", round(loss.item(), 4))
torch.save(model.state_dict(), f"ckpt/{step:03d}-{name}.pt")
latest = sorted(glob.glob("ckpt/*.pt"))[-1]
model.load_state_dict(torch.load(latest))
with torch.no_grad():
    print(latest, "accuracy", (model(X).argmax(1) == y).float().mean().item())
