import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from torch.autograd import Variable

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    opt.zero_grad()
    loss = F.cross_entropy(model(Variable(X)), Variable(y))
    loss.backward()
    opt.step()
    last = loss.item()
with torch.no_grad():
    pred = model(X).max(1)[1]
tp = ((pred == 1) + (y == 1)).eq(2).sum().item()
print("loss", last, "recall", tp / (y == 1).sum().item())
