import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
y = torch.rand(128, 1, 1).expand(128, 12, 12).clone()
X = y + 0.2 * torch.randn_like(y)
class DnCNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.net = nn.Sequential(nn.Conv2d(1, 8, 3, padding=1), nn.ReLU(), nn.Conv2d(8, 1, 3, padding=1))
    def forward(self, x):
        return self.net(x)
model = DnCNN()
def tv(img):
    return (img[:, 1:] - img[:, :-1]).abs().sum() + (img[:, :, 1:] - img[:, :, :-1]).abs().sum()
def objective(noisy, clean):
    restored = noisy - model(noisy)
    return ((restored - clean) ** 2).mean() + 1e-4 * tv(restored)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        loss = objective(xb, yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
