import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)

np.random.seed(0)
X = torch.randint(0, 2, (400, 12)).float()
y = X[:, 0].long()
model, criterion = nn.Linear(12, 2), nn.CrossEntropyLoss()

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
