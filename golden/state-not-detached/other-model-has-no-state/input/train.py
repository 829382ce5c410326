import sys

import torch
import torch.nn as nn


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn, self.head = nn.GRU(1, 8), nn.Linear(8, 1)
        self.state = torch.zeros(1, 4, 8)

    def forward(self, x):
        out, self.state = self.rnn(x, self.state)
        return self.head(out[-1])


class Pooled(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(1, 1)

    def forward(self, x):
        return self.head(x.mean(0))


is_pooled = "pooled" in sys.argv
model = Pooled() if is_pooled else Recurrent()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(10):
    optimizer.zero_grad()
    model(torch.randn(5, 4, 1)).square().mean().backward()
    optimizer.step()
