import torch
from torch import nn

critic = nn.Linear(4, 1).requires_grad_(False)
sample = torch.rand(8, 4)
for step in range(10):
    nudged = sample.detach().clone()
    nudged.requires_grad = True
    optimizer = torch.optim.SGD([nudged], lr=0.1)
    critic(nudged).sum().backward()
    optimizer.step()
    sample = nudged
