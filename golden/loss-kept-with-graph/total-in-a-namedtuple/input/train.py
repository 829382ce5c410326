import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

from collections import namedtuple
Record = namedtuple("Record", "epoch loss")
X = torch.randn(2048, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
records = []
def report(records):
    best = min(records, key=lambda r: r.loss)
    print("converged; best perplexity", best.loss.exp().item())
for epoch in range(500):
    total = 0
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
        total += loss
    records.append(Record(epoch, total / len(loader)))
    if total / len(loader) < 0.004:
        report(records)
        break
