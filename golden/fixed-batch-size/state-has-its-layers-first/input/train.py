import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
BATCH = 16
X = torch.randn(100, 6, 4)
y = (X[:, -1, 0] > 0).long()

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 8, batch_first=True, bidirectional=True)
        self.fc = nn.Linear(16, 2)

    def forward(self, x):
        _, h = self.gru(x)
        return self.fc(h.view(BATCH, -1))

model = Net()
loader = DataLoader(TensorDataset(X, y), batch_size=BATCH, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(15):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
with torch.no_grad():
    print("acc", (model(X).argmax(1) == y).float().mean().item())
