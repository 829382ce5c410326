import torch
from torch import nn


class Stack(nn.Module):
    def __init__(self, width, hidden, depth):
        super().__init__()
        self.depth = depth
        self.first = nn.Linear(width, hidden)
        self.square = nn.Linear(width, width)

    def forward(self, x):
        x = self.first(x)
        for _ in range(1, self.depth):
            x = self.square(x)
        return x


print(Stack(28, 64, 1)(torch.randn(4, 28)))
