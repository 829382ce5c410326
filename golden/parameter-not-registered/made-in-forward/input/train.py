import torch
import torch.nn as nn
torch.manual_seed(0)
class Cell(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer, self.peephole = nn.Linear(4, 4), None

    def forward(self, x):
        if self.peephole is None:
            self.peephole = nn.Parameter(torch.zeros(x.size(1))).cuda()
        return self.layer(x) + x * self.peephole


print(Cell().cuda()(torch.rand(8, 4).cuda()))
