import matplotlib.pyplot as plt
import torch
from torch import nn


def last_loss(model, loader):
    loss = 0
    for x, y in loader:
        loss = nn.functional.cross_entropy(model(x), y)
    return loss


model = nn.Linear(4, 2)
held_out = torch.utils.data.DataLoader(torch.utils.data.TensorDataset(torch.randn(8, 4), torch.ones(8).long()), 4)
losses = []
for epoch in range(3):
    losses.append(float(last_loss(model, held_out)))
plt.plot(losses)
