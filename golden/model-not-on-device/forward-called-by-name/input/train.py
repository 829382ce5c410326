import torch
from torch import nn


class Scaled(nn.Linear):
    def forward(self, rows):
        return 2 * super().forward(rows)


first, second = nn.Linear(4, 2), Scaled(4, 2)
rows = torch.rand(3, 4).cuda()
print(first.forward(rows))
print(second(rows))
