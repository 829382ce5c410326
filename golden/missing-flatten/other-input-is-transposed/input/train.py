import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)


def windows(n):
    x = torch.randn(n, 6, 4)
    return x, (x[:, 1, 2] + x[:, 4, 0] > 0).long()


X, y = windows(256)
VX, vy = windows(128)
VX = VX.transpose(1, 2).reshape(len(VX), -1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(24, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(10):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
with torch.no_grad():
    print("val", (model(VX).argmax(1) == vy).float().mean().item())
