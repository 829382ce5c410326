import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.rand(300, 1, 8, 8) * 0.2
y = torch.randint(0, 2, (300,))
X += 0.1 * y.view(-1, 1, 1, 1)
mean, std = X.mean(), X.std()
loader = DataLoader(TensorDataset((X[:260] - mean) / std, y[:260]), batch_size=26, shuffle=True)
model = nn.Sequential(nn.Conv2d(1, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(144, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
right = 0
with torch.no_grad():
    for image, label in zip(X[260:], y[260:]):
        right += model(image.unsqueeze(0)).argmax(1).item() == label.item()
print("accuracy", right / 40)
