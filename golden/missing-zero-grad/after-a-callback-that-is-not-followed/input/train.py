import itertools

import torch
from torch import nn

model = nn.Linear(8, 2)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
X, y = torch.randn(64, 8), torch.randint(0, 2, (64,))


def part(x, y):
    nn.functional.cross_entropy(model(x), y).backward()


for step in range(10):
    list(itertools.starmap(part, zip(X.chunk(4), y.chunk(4))))
    penalty = 1e-3 * sum(weight.abs().sum() for weight in model.parameters())
    penalty.backward()
    optimizer.step()
