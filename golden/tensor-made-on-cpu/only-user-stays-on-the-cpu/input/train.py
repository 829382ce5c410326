import torch
from torch import nn


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(4, 8, batch_first=True)

    def forward(self, x):
        return self.rnn(x, torch.zeros(1, x.size(0), 8))[0]


class WideReader(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(4, 16, batch_first=True)

    def forward(self, x):
        return self.rnn(x, torch.zeros(1, x.size(0), 16))[0]
