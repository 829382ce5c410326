import torch
from torch import nn


class Smoother(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.gru = nn.GRU(width, width, batch_first=True)

    def forward(self, x):
        state = torch.zeros(1, x.size(0), self.gru.hidden_size)
        return self.gru(x, state)[0]
