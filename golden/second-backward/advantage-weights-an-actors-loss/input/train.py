import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)
actor = nn.Sequential(nn.Linear(4, 16), nn.Tanh(), nn.Linear(16, 2))
critic = nn.Sequential(nn.Linear(4, 16), nn.Tanh(), nn.Linear(16, 1))
opt = torch.optim.Adam([*actor.parameters(), *critic.parameters()], 1e-2)
for it in range(150):
    s = torch.randn(64, 4)
    dist = torch.distributions.Categorical(logits=actor(s))
    a = dist.sample()
    reward = (a == (s[:, 0] > 0).long()).float()
    value = critic(s).squeeze(1)
    advantage = reward - value
    critic_loss = advantage.pow(2).mean()
    actor_loss = -(dist.log_prob(a) * advantage).mean()
    opt.zero_grad()
    critic_loss.backward()
    actor_loss.backward()
    opt.step()
print("reward", reward.mean().item(), "value", value.mean().item())
