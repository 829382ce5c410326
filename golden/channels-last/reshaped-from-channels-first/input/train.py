import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
planes = torch.randn(96, 3, 6, 6)
y = planes.mean((2, 3)).argmax(1)
rows = planes.reshape(96, -1).numpy()
X = torch.from_numpy(rows.reshape(-1, 6, 6, 3))
model = nn.Sequential(nn.Conv2d(3, 8, 1), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.05)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(25):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("accuracy", (model(planes).argmax(1) == y).float().mean().item())
