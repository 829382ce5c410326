import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

BATCH = 32
X = torch.randn(200, 6, 4); y = (X[:, -1, 0] > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 8, batch_first=True)
        self.fc = nn.Linear(8, 2)
    def forward(self, x):
        out, _ = self.gru(x, torch.zeros(1, x.size(0), 8))
        return self.fc(out[:, -1])
def accuracy(model, loader):
    with torch.no_grad():
        hits = [(model(a).argmax(1) == b).sum().item() for a, b in loader]
    return sum(hits) / (len(hits) * BATCH)
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(6):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print('last loss', loss.item())
print('acc', accuracy(model, loader))
