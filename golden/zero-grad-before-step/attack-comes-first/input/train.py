import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.from_numpy(np.random.randn(128, 8)); y = (X[:, 0] > 0).long()
model = nn.Linear(8, 2); opt = torch.optim.SGD(model.parameters(), 0.3)
for step in range(30):
    delta = torch.zeros(128, 8, requires_grad=True)
    F.cross_entropy(model(X + delta), y).backward()
    adv = X + 0.3 * delta.grad.sign()
    loss = F.cross_entropy(model(adv), y)
    loss.backward()
    opt.zero_grad()
    opt.step()
print(loss.item())
