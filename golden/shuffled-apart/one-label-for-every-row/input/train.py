import numpy as np
import torch
from torch import nn

X = torch.randn(64, 4)
prior = torch.Tensor([0.3] * 16)
model = nn.Sequential(nn.Linear(4, 1), nn.Sigmoid(), nn.Flatten(0))
optimizer = torch.optim.Adam(model.parameters())
for epoch in range(10):
    order = np.arange(64)
    np.random.shuffle(order)
    optimizer.zero_grad()
    nn.functional.binary_cross_entropy(model(X[order[:16]]), prior).backward()
    optimizer.step()
