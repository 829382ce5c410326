import torch
import torch.nn as nn

class Attn(nn.Module):
    def __init__(self):
        super().__init__()
        self.score, self.out = nn.Linear(8, 1), nn.Linear(8, 2)
    def forward(self, x):
        w = self.score(x).softmax(1)
        return self.out((w * x).sum(1)), w

class Mean(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 2)
    def forward(self, x):
        return self.out(x.mean(1))
