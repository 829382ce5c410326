import sys

import torch
import torch.nn as nn


class Penalised(nn.Linear):
    def loss(self, x):
        fit, penalty = self(x).square().mean(), self.weight.abs().mean()
        return fit + penalty, (fit, penalty)


class Plain(nn.Linear):
    def loss(self, x):
        fit = self(x).square().mean()
        return fit, (fit, 0)


model = {"penalised": Penalised(4, 1), "plain": Plain(4, 1)}[sys.argv[-1] if sys.argv[1:] else "plain"]
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
penalties = []
for epoch in range(3):
    total = 0
    for step in range(5):
        loss, parts = model.loss(torch.randn(8, 4))
        total += parts[1]
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    total /= 5
    penalties.append(total)
torch.save(penalties, "log.pt")
