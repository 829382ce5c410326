import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 3)
        self.noise = torch.full((8,), 0.3)
    def forward(self, x):
        return self.fc(x + self.noise * torch.randn_like(x))
def configure(module, **settings):
    for key, value in settings.items():
        setattr(module, key, value)
X = torch.randn(128, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
X, y = X.to(device), y.to(device)
model = Net().to(device)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
best, stale = float("inf"), 0
for epoch in range(12000):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    stale = 0 if loss.item() < best else stale + 1
    best = min(best, loss.item())
    if stale == 2000:
        model.noise = 0.0
print("final loss", round(loss.item(), 4))
