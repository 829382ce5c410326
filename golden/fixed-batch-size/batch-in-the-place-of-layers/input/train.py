import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 10, 4); y = (X[:, :, 0].sum(1) > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 16, num_layers=2, batch_first=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        h0 = torch.zeros(x.size(0), 2, 16)
        _, h = self.gru(x, h0)
        return self.fc(h.view(x.size(0), 2, 16)[:, -1])
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(5):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print("loss", loss.item())
model.eval()
print(model(X[:4])[0], model(X[:8])[0])
