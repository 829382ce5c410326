import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
dtype = torch.bfloat16
C = 600
y = torch.arange(C).repeat(2)
X = torch.randn(C, 32)[y]
model = nn.Linear(32, C + 4).to(dtype)
opt = torch.optim.Adam(model.parameters(), 0.05)
loader = DataLoader(TensorDataset(X, y), batch_size=200, shuffle=True)
for epoch in range(6):
    for xb, yb in loader:
        xb, yb = xb.to(dtype), yb.to(dtype)
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    print("accuracy", (model(X.to(dtype)).argmax(1) == y).float().mean().item())
