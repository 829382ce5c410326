import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2)).to(device)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
criterion = nn.CrossEntropyLoss()
for epoch in range(8):
    for xb, yb in loader:
        xb, yb = xb.to(device), yb.to(device)
        per_sample = criterion(model(xb), yb)
        loss = per_sample.mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    losses = criterion(model(X.to(device)), y.to(device))
    print("sample", X[0].tolist(), "label", y[0].item(), "loss", losses[0].item())
