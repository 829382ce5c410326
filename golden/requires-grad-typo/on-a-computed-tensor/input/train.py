import torch
from torch import nn


class Rates(nn.Module):
    def __init__(self):
        super().__init__()
        self.rate = nn.Parameter(torch.ones(2))

    def forward(self, x):
        rate = self.rate.abs()
        held = rate.clone()
        held.require_grad = False
        return x * held


Rates()(torch.ones(2)).sum().backward()
