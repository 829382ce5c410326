import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randint(1, 20, (600, 8))
y = (X == 7).any(1).long()
loader = DataLoader(TensorDataset(X[:480], y[:480]), batch_size=32, shuffle=True)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(20, 8)
        self.fc1, self.fc2 = nn.Linear(8, 16), nn.Linear(16, 2)

    def forward(self, x):
        e = self.emb(x).mean(1)
        return self.fc2(F.relu(self.fc1(x)))

model = Net()
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(12):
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
