import argparse

import torch
import torch.nn.functional as F
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--zero-sum", action="store_true")
args = parser.parse_args()
generator, critic = nn.Linear(2, 2), nn.Linear(2, 1)
for_generator = torch.optim.SGD(generator.parameters(), lr=0.1)
for_critic = torch.optim.SGD(critic.parameters(), lr=0.1)
for step in range(5):
    fake = generator(torch.randn(16, 2))
    for_critic.zero_grad()
    for_generator.zero_grad()
    critic_loss = F.softplus(-critic(torch.rand(16, 2))).mean() + F.softplus(critic(fake.detach())).mean()
    critic_loss.backward()
    for_critic.step()
    if args.zero_sum:
        for weight in generator.parameters():
            weight.grad.neg_()
    else:
        for_generator.zero_grad()
        F.softplus(-critic(fake)).mean().backward()
    for_generator.step()
