import torch
import torch.nn as nn
torch.manual_seed(0)
class Cell(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 8, batch_first=True)

    def forward(self, steps, state):
        return self.gru(steps, state)


outputs, _ = Cell()(torch.rand(2, 5, 4))
