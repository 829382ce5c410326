import torch
from torch import nn


class Graph(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(10, 4)

    def forward(self, arguments):
        rows, is_test = arguments
        found = self.table(torch.LongTensor([1, 2]).to(next(self.parameters()).device))
        if is_test == 1:
            found = found * 2
        return found, rows
