import torch
import torch.nn.functional as F
from torch import nn


class Bootstrap(nn.Module):
    def __init__(self):
        super().__init__()
        self.encode = nn.Linear(4, 4)

    def forward(self, rows):
        online = self.encode(rows)
        with torch.no_grad():
            target = F.dropout(online, 0.1)
        return online, target
