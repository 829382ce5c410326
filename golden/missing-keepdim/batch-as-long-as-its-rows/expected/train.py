import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(400, 8)
y = (X @ torch.randn(8, 3)).argmax(1)
X_train, y_train, X_test, y_test = X[:300], y[:300], X[300:], y[300:]

class Net(nn.Module):
    def __init__(self):
        super(Net, self).__init__()
        self.embed = nn.Linear(8, 50)
        self.fc = nn.Linear(50, 3)

    def forward(self, x):
        h = self.embed(x)
        h = h / h.norm(2, 1, keepdim=True).expand_as(h)
        self.last = h.data
        return self.fc(h)

model = Net()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=50, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(epoch, loss.data[0])
print("row norms", model.last.norm(dim=1).min().item(), model.last.norm(dim=1).max().item())
