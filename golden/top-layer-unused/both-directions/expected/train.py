import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(3, 8, 2, batch_first=True, bidirectional=True)
        self.head = nn.LazyLinear(2)

    def forward(self, x):
        _, h = self.rnn(x)
        return self.head(torch.cat([h[-2], h[-1]], 1))


print(Net()(torch.randn(4, 5, 3)))
