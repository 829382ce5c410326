import torch
import torch.nn as nn


class Scorer(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(6, 3)
        self.prior = torch.tensor([0.0, -0.5, -1.0])

    def forward(self, x):
        return self.fc(x) + self.prior
