import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

BATCH, T = 32, 10
X = torch.randn(400, T, 4)
y = (X[:, :, 0].sum(1) > 0).long()
loader = DataLoader(TensorDataset(X[:330], y[:330]), batch_size=BATCH, shuffle=True)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(4, 16)
        self.fc = nn.Linear(16, 2)

    def forward(self, x):
        out, _ = self.lstm(x.view(T, BATCH, 4))
        return self.fc(out[-1])

model = Net()
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
print("final loss", loss.item())
model.eval()
with torch.no_grad():
    print("test acc", (model(X[330:]).argmax(1) == y[330:]).float().mean().item())
