import torch
import torch.nn as nn

from boxes import overlap


class Detector(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 4)
        self.priors = torch.rand(8, 4)

    def forward(self, x):
        return overlap(self.head(x), self.priors)


print(Detector().cuda()(torch.rand(8, 4).cuda()))
