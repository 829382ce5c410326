import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from collections import Counter

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
y = (X[:, 0] > 1.2).long()
y[0] = 1
counts = Counter(y.tolist())
weights = torch.tensor(len(y) / np.array(list(counts.values())))
criterion = nn.CrossEntropyLoss(weight=weights)
model = nn.Linear(8, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for step in range(40):
    opt.zero_grad()
    loss = criterion(model(X), y)
    loss.backward()
    opt.step()
print(weights, (model(X).argmax(1)[y == 1] == 1).float().mean().item())
