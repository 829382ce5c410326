import torch
from torch import nn

gru, head = nn.GRU(1, 8, batch_first=True), nn.Linear(8, 1)
optimizer = torch.optim.SGD([*gru.parameters(), *head.parameters()], lr=0.1)
series = torch.rand(4, 41, 1)
hidden = torch.zeros(1, 4, 8)
for start in range(0, 40, 10):
    out = gru(series[:, start : start + 10], hidden)
    loss = nn.functional.mse_loss(head(out), series[:, start + 1 : start + 11])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
