import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 1, 8, 8)
y = (X.mean((1, 2, 3)) > 0).long()
model = nn.Sequential(nn.Conv2d(1, 4, 3), nn.ReLU(), nn.Linear(144, 16), nn.ReLU(), nn.Linear(16, 2))
# the two dense layers get the higher rate
HEAD = (2, 4)
head = [p for n, p in model.named_parameters() if int(n.split(".")[0]) in HEAD]
body = [p for n, p in model.named_parameters() if int(n.split(".")[0]) not in HEAD]
opt = torch.optim.SGD([{"params": body, "lr": 1e-3}, {"params": head, "lr": 0.3}])
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(15):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item(), "head tensors", len(head))
