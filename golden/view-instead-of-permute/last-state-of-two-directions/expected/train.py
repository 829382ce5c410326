import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(3, 12, bidirectional=True, batch_first=True)
        self.fc = nn.Linear(24, 2)
    def forward(self, x):
        h0 = torch.zeros(2, x.size(0), 12)
        c0 = torch.zeros(2, x.size(0), 12)
        _, (h, _) = self.lstm(x, (h0, c0))
        return self.fc(h.transpose(0, 1).flatten(1))
X = torch.randn(256, 5, 3)
y = (X[:, :, 0].sum(1) > 0).long()
model = Net()
loader = DataLoader(TensorDataset(X, y), batch_size=16, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(6):
    total = 0.0
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
        total += loss.item()
print("train loss", total / len(loader))
model.eval()
with torch.no_grad():
    print("accuracy", (model(X).argmax(1) == y).float().mean().item())
