import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
lengths = torch.randint(2, 7, (400,))
X = torch.randint(1, 10, (400, 8)) * (torch.arange(8) < lengths[:, None])
y = (X == 3).any(1).long()
X_train, y_train, X_test, y_test = X[:300], y[:300], X[300:], y[300:]

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 16)
        self.fc = nn.Linear(16, 2)

    def forward(self, tokens):
        mask = tokens != 0
        h = self.emb(tokens).masked_fill(mask.unsqueeze(-1), 0.0)
        return self.fc(h.sum(1))

model = Net()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
