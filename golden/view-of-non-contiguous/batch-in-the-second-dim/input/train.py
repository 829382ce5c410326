import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 6, 2)
y = (X[:, :, 0].sum(1) > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(2, 8, 1)
        self.fc = nn.Linear(48, 2)
    def forward(self, x):
        h = F.relu(self.conv(x.permute(0, 2, 1)))
        h = h.permute(2, 0, 1)  # (time, batch, channels), left from the RNN version
        return self.fc(h.view(-1, 48))
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.02)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
