import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
def micro_step(x, y):
    loss = F.cross_entropy(model(x), y) / 4
    loss.backward()
    return loss.item()
for epoch in range(5):
    for xb, yb in loader:
        parts = list(map(micro_step, xb.chunk(4), yb.chunk(4)))
        penalty = 1e-3 * sum(p.abs().sum() for p in model.parameters())
        penalty.backward()
        opt.step()
with torch.no_grad():
    print("accuracy", (model(X).argmax(1).cpu() == y).float().mean().item())
