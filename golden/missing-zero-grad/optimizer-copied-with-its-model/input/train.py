import copy

import torch


class Agent:
    def __init__(self):
        self.model = torch.nn.Linear(4, 1)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)

    def learn(self, rows):
        self.model.zero_grad()
        self.model(rows).pow(2).mean().backward()
        self.optimizer.step()


agent = copy.deepcopy(Agent())
for _ in range(10):
    agent.learn(torch.rand(8, 4))
