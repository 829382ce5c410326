import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = np.random.randn(256, 10)
y = torch.from_numpy(np.stack([X[:, 0] > 0, X[:, 1] > 0], 1).astype(np.int64))
loader = DataLoader(TensorDataset(torch.from_numpy(X).float(), y), batch_size=32)
body = nn.Sequential(nn.Linear(10, 16), nn.ReLU())
heads = nn.ModuleList([nn.Linear(16, 2), nn.Linear(16, 2)])
opt = torch.optim.SGD([*body.parameters(), *heads.parameters()], lr=0.1)
for epoch in range(5):
    for xb, yb in loader:
        for k, head in enumerate(heads):
            loss = F.cross_entropy(head(body(xb)), yb[:, k])
            loss.backward()
            if k == len(heads) - 1:
                opt.step()
                opt.zero_grad()
print(loss.item())
