import copy

import torch
import torch.nn as nn


class Learner(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Linear(2, 2)
        self.optimizer = torch.optim.Adam(self.parameters())
        self.best = copy.deepcopy(self.encoder)

    def fit(self, x):
        for _ in range(9):
            self.optimizer.zero_grad()
            self.encoder(x).sum().backward()
            self.optimizer.step()


Learner().fit(torch.ones(3, 2))
