import torch
from torch import nn


class Projector(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, x):
        return self.layer(x + torch.randn(len(x), 4))


def describe(model):
    return next(model.parameters()).device
