import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.rand(512, 5)
rank = X.argsort(1).argsort(1)
Y = F.one_hot(rank, 5)
model = nn.Sequential(nn.Linear(5, 128), nn.ReLU(), nn.Linear(128, 25))
opt = torch.optim.Adam(model.parameters(), 0.03)
for step in range(200):
    scores = model(X).view(-1, 5, 5)
    loss = F.cross_entropy(scores.transpose(1, 2), Y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("rank accuracy", (scores.argmax(-1) == rank).float().mean().item())
