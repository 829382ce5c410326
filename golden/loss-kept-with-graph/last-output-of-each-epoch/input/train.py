import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
model = nn.Linear(4, 4)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
examples = []
for epoch in range(3):
    for (rows,) in DataLoader(TensorDataset(torch.rand(16, 4)), batch_size=4):
        restored = model(rows)
        optimizer.zero_grad()
        F.mse_loss(restored, rows).backward()
        optimizer.step()
    examples.append((epoch, rows, restored))
