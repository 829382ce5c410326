import copy

import torch
from torch import nn

rows, labels = torch.rand(64, 4), torch.randint(2, (64,))
held_out, answers = torch.rand(16, 4), torch.randint(2, (16,))
model = nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1d(8), nn.Linear(8, 2))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(5):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(rows), labels).backward()
    optimizer.step()
with torch.no_grad():
    print((model(held_out).argmax(1) == answers).float().mean())
tuned = copy.deepcopy(model)
optimizer = torch.optim.SGD(tuned.parameters(), lr=0.1)
for epoch in range(5):
    optimizer.zero_grad()
    nn.functional.cross_entropy(tuned(rows), labels).backward()
    optimizer.step()
