import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(320, 4)
bins = torch.linspace(-2, 2, 32)
y = X[:, :1] * 0.8
model = nn.Linear(4, 1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(15):
    for xb, yb in loader:
        out = model(xb)
        prior = (out - bins).abs().mean()  # mean distance to the reference grid
        loss = F.mse_loss(out, yb) + 0.5 * prior
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
print("loss", loss.item(), model.weight.tolist())
