import torch
from torch import nn

model = nn.Sequential(nn.Linear(4, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for _ in range(5):
    scores = model(torch.rand(8, 4))
    loss = nn.BCEWithLogitsLoss()(scores, torch.ones_like(scores))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
