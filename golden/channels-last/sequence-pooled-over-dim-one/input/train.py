import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
WINDOW, SENSORS = 32, 6
X = torch.randn(384, WINDOW, SENSORS)
y = torch.randint(0, 2, (384,))
for i in range(384):  # a fall is a spike somewhere in the window
    if y[i]:
        X[i, torch.randint(0, WINDOW, (1,)), 0] += 5

class FallNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(SENSORS, 32, 3, padding=1)
        self.fc = nn.Linear(32, 2)

    def forward(self, x):  # (batch, time, sensors)
        h = F.relu(self.conv(x))
        h = h.max(dim=1).values  # global max pooling over time
        return self.fc(h)

model = FallNet()
loader = DataLoader(TensorDataset(X[:256], y[:256]), batch_size=64, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(25):
    model.train()
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print("final loss", loss.item())
with torch.no_grad():
    print("test acc", (model(X[256:]).argmax(1) == y[256:]).float().mean().item())
