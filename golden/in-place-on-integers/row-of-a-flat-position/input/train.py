import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

W = 6
pos = torch.randint(0, W * W, (400,))
maps = F.one_hot(pos, W * W).float() + 0.05 * torch.randn(400, W * W)
loader = DataLoader(TensorDataset(maps[:320], pos[:320]), batch_size=32, shuffle=True)
model = nn.Linear(W * W, W * W)
opt = torch.optim.Adam(model.parameters(), lr=5e-2)
for epoch in range(5):
    for xb, yb in loader:
        opt.zero_grad()
        F.cross_entropy(model(xb), yb).backward()
        opt.step()
with torch.no_grad():
    rows = model(maps[320:]).argmax(1)
cols = rows % W
rows /= W
true_rows, true_cols = pos[320:] // W, pos[320:] % W
print("pixel error", ((rows - true_rows).abs() + (cols - true_cols).abs()).float().mean().item())
