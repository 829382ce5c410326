import torch
from torch import nn


class Net(nn.Module):
    def __init__(self, depth):
        super().__init__()
        layers = nn.ModuleList([nn.Linear(4, 32)])
        for _ in range(depth):
            layers.append(nn.Linear(32, 32))
        self.net = nn.Sequential(*layers)

    def forward(self, rows):
        rows = self.net[0](rows)
        for layer in self.net[1:]:
            rows = layer(rows.tanh())
        return rows


print(Net(int(input()))(torch.rand(8, 4)).shape)
