import copy
import sys

import torch
from torch import nn


class Client(nn.Module):
    def __init__(self):
        super().__init__()
        self.shared = torch.jit.script(nn.Linear(4, 1)).eval()

    def forward(self, rows):
        return self.shared(rows)


def train(model):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for step in range(3):
        optimizer.zero_grad()
        model(torch.rand(8, 4)).sum().backward()
        optimizer.step()
    return model.shared.state_dict()


clients = [Client().to("cpu") for _ in range(len(sys.argv) + 19)]
for round_number in range(2):
    states = []
    for number in range(len(sys.argv) + 19):
        states.append(train(clients[number]))
    print(sum(state["weight"] for state in states) / 20, copy.deepcopy(states[0]))
