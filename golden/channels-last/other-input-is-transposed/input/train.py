import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)


def bars(n):
    lab = np.random.randint(0, 2, n)
    img = np.random.rand(n, 8, 8, 3).astype("float32") * 0.2
    img[lab == 0, 3, :, :] += 1
    img[lab == 1, :, 3, :] += 1
    return torch.from_numpy(img), torch.from_numpy(lab)


X, y = bars(128)
VX, vy = bars(64)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(20):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb.transpose(1, 3)), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
with torch.no_grad():
    print("val", (model(VX).argmax(1) == vy).float().mean().item())
