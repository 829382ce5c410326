import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(600, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X[:480], y[:480]), batch_size=32, shuffle=True)

class FairNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 2)
        self.penalties = {}

    def forward(self, x):
        out = self.fc(x)
        self.penalties["corr"] = np.corrcoef((out[:, 1] - out[:, 0]).numpy(), x[:, 0].numpy())[0, 1] ** 2
        return out

model = FairNet()
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(10):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb) + 5 * sum(model.penalties.values())
        loss.backward()
        optimizer.step()
print("last loss", round(loss.item(), 4))
with torch.no_grad():
    model(X)
print("corr^2 with protected column", float(model.penalties["corr"]))
