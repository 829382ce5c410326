import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
cell, head = nn.GRUCell(1, 16), nn.Linear(16, 1)
opt = torch.optim.Adam([*cell.parameters(), *head.parameters()], lr=0.02)
for it in range(120):
    x = torch.randn(8, 32, 1)
    h = torch.zeros(32, 16)
    opt.zero_grad()
    for t in range(8):
        h = cell(x[t], h)
        loss = F.mse_loss(head(h), x[0]) / 8
        loss.backward()
    opt.step()
print("recall error at last step", loss.item() * 8)
