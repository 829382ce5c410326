import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 4, 1)
y = X.sum(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(1, 16, batch_first=True)
        self.fc = nn.Linear(16, 1)

    def forward(self, x, h):
        out, h = self.rnn(x, h)
        return self.fc(out[:, -1]), h

model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
hidden = None
for epoch in range(20):
    for xb, yb in loader:  # every row is its own sequence
        pred, hidden = model(xb, hidden)
        loss = F.mse_loss(pred, yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    Xt = torch.randn(256, 4, 1)
    print("test mse", F.mse_loss(model(Xt, None)[0], Xt.sum(1)).item())
