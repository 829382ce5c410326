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
        self.gru = nn.GRU(4, 16, num_layers=1, batch_first=True, bidirectional=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        h0 = torch.zeros(2, x.size(0), 16)
        _, h = self.gru(x, h0)
        return self.fc(h[-1])
X = torch.randn(400, 40, 4); y = (X[:, -1, 0] > 0).long()
model = Net(); opt = torch.optim.Adam(model.parameters(), 2e-2)
for epoch in range(20):
    loss = F.cross_entropy(model(X[:200]), y[:200])
    opt.zero_grad(); loss.backward(); opt.step()
with torch.no_grad():
    print((model(X[200:]).argmax(1) == y[200:]).float().mean().item())
