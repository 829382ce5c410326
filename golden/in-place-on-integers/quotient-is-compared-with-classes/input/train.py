import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)

hour = torch.randint(0, 24, (128,))
X = torch.randn(128, 8) * 0.1
X[:, 0] += hour / 12 - 1
y = hour.clone()
y /= 12
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 1))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(15):
    for xb, yb in loader:
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb.float())
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
with torch.no_grad():
    print("acc", ((model(X).squeeze(1) > 0).long() == y).float().mean().item())
