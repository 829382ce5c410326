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
        self.rnn = nn.LSTM(4, 16, num_layers=2, batch_first=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        _, hidden = self.rnn(x)
        return self.fc(hidden.view(x.size(0), -1)[:, -16:])  # top layer's last state
X = torch.randn(256, 6, 4); y = (X[:, -1, 0] > 0).long()
model = Net(); opt = torch.optim.Adam(model.parameters(), 1e-2)
loader = DataLoader(TensorDataset(X, y), 32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        opt.zero_grad(); loss = F.cross_entropy(model(xb), yb); loss.backward(); opt.step()
print(loss.item())
