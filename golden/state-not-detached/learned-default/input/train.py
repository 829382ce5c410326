import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from collections import namedtuple

torch.manual_seed(0)
np.random.seed(0)
State = namedtuple("State", "h c")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(1, 8, batch_first=True)
        self.h0 = nn.Parameter(torch.zeros(1, 4, 8))
        self.out = nn.Linear(8, 1)
    def forward(self, x, h):
        o, h = self.rnn(x, self.h0 if h is None else h)
        return self.out(o), h
series = torch.sin(torch.arange(4 * 41) * 0.3).view(4, 41, 1)
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
h = None
for epoch in range(10):
    for t in range(0, 40, 10):
        out, h = model(series[:, t:t + 10], h)
        loss = F.mse_loss(out, series[:, t + 1:t + 11])
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item(), model.h0.abs().mean().item())
