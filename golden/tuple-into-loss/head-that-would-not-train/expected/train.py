import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6); y = X[:, :1] * 2 + 1
class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(6, 16)
        self.head = nn.Linear(16, 1)
        self.decoder = nn.Linear(16, 6)
    def forward(self, x):
        h = torch.tanh(self.body(x))
        return self.head(h), self.decoder(h)
model = Forecaster()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(6):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.mse_loss(model(xb)[0], yb)
        loss.backward()
        opt.step()
print('last loss', loss.item())
with torch.no_grad():
    _, recon = model(X)
    print('anomaly threshold', ((recon - X) ** 2).mean(1).quantile(0.95).item())
