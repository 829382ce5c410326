import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 10, 3)
y = X[:, :, 0].cumsum(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(3, 16, batch_first=True)
        self.fc = nn.Linear(16, 1)
    def forward(self, x):
        h, _ = self.gru(x)
        return self.fc(h).squeeze()
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(2):
    for xb, yb in loader:
        opt.zero_grad()
        loss = (model(xb) - yb).pow(2).mean()
        loss.backward()
        opt.step()
print("loss", loss.item())
