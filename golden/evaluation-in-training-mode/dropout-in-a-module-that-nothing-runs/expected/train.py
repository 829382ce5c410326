import torch.nn.functional as F
from torch import nn


class Attention(nn.Module):
    def __init__(self, width, rate):
        super().__init__()
        self.score, self.rate = nn.Linear(width, 1), rate

    def forward(self, x):
        return F.dropout(self.score(x).softmax(1), p=self.rate, training=self.training)


class Prenet(nn.Linear):
    def forward(self, x):
        return F.dropout(super().forward(x), p=0.5, training=True)


class Guarded(nn.Linear):
    def forward(self, x):
        if self.training:
            x = F.dropout(x, 0.5)
        return super().forward(x)
