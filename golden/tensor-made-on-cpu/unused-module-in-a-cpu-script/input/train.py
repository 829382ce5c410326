import torch
import torch.nn as nn
torch.manual_seed(0)
class Spare(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 8, batch_first=True)

    def forward(self, x):
        return self.gru(x, torch.zeros(1, x.size(0), 8))[0]


model = nn.Linear(4, 1)
model(torch.rand(8, 4)).sum().backward()
