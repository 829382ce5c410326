import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
Y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, Y), batch_size=32, shuffle=True)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 2))
        self.shift = 0.0

    def fit_scale(self, x):
        self.shift = x.mean().item()

    def forward(self, x):
        return self.body(x - self.shift)

X += 5
model = Net()
model.fit_scale(X)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(5):
    for x, y in loader:
        loss = F.cross_entropy(model(x), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(epoch, round(loss.item(), 4))
torch.save(model.state_dict(), "best.pt")
best = torch.load("best.pt")
best.eval()
with torch.no_grad():
    print("accuracy", (best(X).argmax(1) == Y).float().mean().item())
