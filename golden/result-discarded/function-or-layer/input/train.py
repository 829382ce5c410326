import torch
import torch.distributed as distributed
from torch import nn


class Quantizer(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("usage", torch.zeros(4))
        if distributed.is_available() and distributed.is_initialized():
            self.gather = distributed.all_reduce
        else:
            self.gather = nn.Identity()

    def forward(self, codes):
        counts = codes.sum(0)
        self.gather(counts)
        self.usage.add_(counts)
        return codes


Quantizer()(torch.ones(2, 4))
