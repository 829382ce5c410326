import torch
from stopwatch import elapsed
from torch import nn


class Meter:
    def __init__(self):
        self.total = 0

    def update(self, value, count=1):
        self.total += value * count


class Learner(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 2)
        self.optimizer = torch.optim.SGD(self.parameters(), lr=0.1)

    def step(self, x, y):
        self.optimizer.zero_grad()
        self.loss = nn.functional.cross_entropy(self.layer(x), y)
        self.loss.backward()
        self.optimizer.step()


def train(loader):
    model = Learner()
    seconds, losses = Meter(), Meter()
    for x, y in loader:
        model.step(x, y)
        seconds.update(elapsed())
        losses.update(model.loss, model.loss)
    print(seconds.total, losses.total)
