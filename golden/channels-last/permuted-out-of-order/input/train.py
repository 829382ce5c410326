import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

WINDOW, SENSORS = 24, 3
X = torch.randn(512, WINDOW, SENSORS) * 0.3; y = torch.randint(0, 2, (512,))
for i in range(512):
    t = np.random.randint(WINDOW - 2)
    X[i, t:t + 2, 0] += torch.tensor([2., -2.]) * (2 * y[i] - 1)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(WINDOW, 8, 3, padding=1)
        self.fc = nn.Linear(8, 2)
    def forward(self, x):
        x = x.permute(0, 2, 1)  # batch, sensors, time
        return self.fc(F.relu(self.conv(x)).amax(2))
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
with torch.no_grad():
    print('acc', (model(X).argmax(1) == y).float().mean().item())
