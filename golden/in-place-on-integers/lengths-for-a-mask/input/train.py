import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
n = torch.randint(3, 12, (600,))
X = torch.randn(600, 12) * (torch.arange(12) < n[:, None])
y = (X.sum(1) > 0).long()
loader = DataLoader(TensorDataset(X[:480], y[:480]), batch_size=32, shuffle=True)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.fc = nn.Conv1d(1, 8, 2, stride=2), nn.Linear(8, 2)

    def forward(self, x):
        lengths = (x != 0).sum(1)
        h = self.conv(x.unsqueeze(1))
        lengths /= 2
        mask = torch.arange(h.size(2)) < lengths[:, None]
        return self.fc((h * mask[:, None]).sum(2) / lengths[:, None])

model = Net()
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("last loss", round(loss.item(), 4))
model.eval()
with torch.no_grad():
    print("test acc", (model(X[480:]).argmax(1) == y[480:]).float().mean().item())
