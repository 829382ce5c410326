import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = np.random.randn(400, 4).astype("float32")
labels = (X[:, 0] + np.random.randn(400) > 1.6).astype("int64")
x, y = torch.from_numpy(X), torch.from_numpy(labels)
classes, counts = np.unique(labels, return_counts=True)
share = counts / counts.sum()
criterion = nn.CrossEntropyLoss(weight=torch.tensor(share))
model = nn.Linear(4, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(30):
    opt.zero_grad()
    loss = criterion(model(x), y)
    loss.backward()
    opt.step()
print("loss", loss.item())
with torch.no_grad():
    print("recall", model(x).argmax(1)[y == 1].float().mean().item())
