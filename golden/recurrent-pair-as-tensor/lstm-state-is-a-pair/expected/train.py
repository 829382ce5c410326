import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(400, 8, 2)
y = (X[:, :, 0].sum(1) > 0).long()
loader = DataLoader(TensorDataset(X[:320], y[:320]), batch_size=32, shuffle=True)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(2, 16, batch_first=True)  # was nn.GRU
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        _, (h, _) = self.rnn(x)
        return self.fc(h.squeeze(0))
model = Net()
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("loss", loss.item())
model.eval()
with torch.no_grad():
    print("test acc", (model(X[320:]).argmax(1) == y[320:]).float().mean().item())
