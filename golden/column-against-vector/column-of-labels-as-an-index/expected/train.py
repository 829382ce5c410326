import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = X[:, :3].argmax(1, keepdim=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(60):
    loss = F.cross_entropy(model(X), y.squeeze(1))
    opt.zero_grad()
    loss.backward()
    opt.step()
with torch.no_grad():
    logp = model(X).log_softmax(1)
    print("nll", -logp[torch.arange(len(X)), y.squeeze(1)].mean().item())
    print("true-class prob", logp.gather(1, y).exp().mean().item())
