import torch
from torch import nn


class Prior(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(4, 8)

    def forward(self, clusters):
        if clusters.dim() == 3:
            return torch.matmul(clusters, self.table.weight)
        return self.table(clusters)


print(Prior()(torch.load("scores.pt").float()), Prior()(torch.load("ids.pt").long()))
