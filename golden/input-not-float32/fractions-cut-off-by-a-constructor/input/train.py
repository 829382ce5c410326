import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
from sklearn.preprocessing import MinMaxScaler
raw = np.random.randn(96, 8)
labels = (raw[:, 0] > 0).astype(int)
scaled = MinMaxScaler().fit_transform(raw)
X, y = (torch.LongTensor(a) for a in (scaled, labels))
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(epoch, round(loss.item(), 5))
print("nonzero inputs", (X != 0).float().mean().item())
