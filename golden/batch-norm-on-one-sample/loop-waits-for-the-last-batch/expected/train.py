import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(97, 8)
y = X[:, :3].argmax(1)
BATCH, ACCUM = 32, 4
loader = DataLoader(TensorDataset(X, y), batch_size=BATCH, shuffle=True, drop_last=True)
model = nn.Sequential(nn.Linear(8, 16), nn.BatchNorm1d(16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), 3e-2)
steps_per_epoch = -(-len(X) // BATCH)
for epoch in range(20):
    for i, (xb, yb) in enumerate(loader, 1):
        loss = F.cross_entropy(model(xb), yb)
        (loss / 2).backward()
        if i % 2 == 0 or i == steps_per_epoch:
            opt.step()
            opt.zero_grad()
        if i == steps_per_epoch:
            torch.save(model.state_dict(), "model.pt")
print("loss", loss.item())
