import torch
from torch import nn


class Actor(nn.Module):
    def __init__(self):
        super().__init__()
        self.net = nn.Linear(3, 2)

    def sample(self, state):
        return limit * torch.tanh(self.net(state))


def rollout(actor, start):
    state = start.to(next(actor.parameters()).device)
    action = actor.sample(state)
    return state.pow(2).sum(1) + action.pow(2).sum(1)


device = "cpu"
limit = torch.tensor([2.0, 2.0], device=device)
actor = Actor().to(device)
print(actor.sample(torch.tensor([[0.0, 1.0, 2.0]])))

device = "cuda"
limit = torch.tensor([2.0, 2.0], device=device)
print(rollout(actor, torch.tensor([[0.0, 1.0, 2.0]], device=device)))
