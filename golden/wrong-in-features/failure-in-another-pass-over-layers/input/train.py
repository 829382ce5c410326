import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class RND(nn.Module):
    def __init__(self):
        super().__init__()
        # a plain list, so that the random target stays out of parameters()
        self.target = [nn.Linear(8, 16), nn.Tanh(), nn.Linear(16, 4)]
        self.predictor = nn.Sequential(nn.Linear(8, 16), nn.Tanh(), nn.Linear(16, 4))
    def forward(self, x):
        t = x
        for layer in self.target:
            t = layer(t)
        return (self.predictor(x) - t).pow(2).mean(1)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
X = X.to(device)
model = RND().to(device)
loader = DataLoader(TensorDataset(X, y), batch_size=16, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(6):
    total = 0.0
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = model(xb).mean()
        loss.backward()
        optimizer.step()
        total += loss.item()
print("train loss", total / len(loader))
print("novelty", model(X + 3).mean().item())
