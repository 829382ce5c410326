import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 2)
        self.tau = 5.0
    def forward(self, x):
        return self.fc(x) / self.tau
    def tau_at(self, epoch):
        return max(0.5, 5.0 * 0.6 ** epoch)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.DataParallel(Net())
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    model.module.tau = model.module.tau_at(epoch)
print(loss.item(), model.module.tau)
