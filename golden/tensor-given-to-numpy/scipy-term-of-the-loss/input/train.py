from scipy.stats import entropy
import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)

policy = nn.Sequential(nn.Linear(4, 16), nn.Tanh(), nn.Linear(16, 2), nn.Softmax(dim=-1))
opt = torch.optim.Adam(policy.parameters(), lr=0.02)
for it in range(60):
    states = torch.randn(32, 4)
    probs = policy(states)
    dist = torch.distributions.Categorical(probs)
    actions = dist.sample()
    reward = (actions == (states[:, 0] > 0).long()).float()
    bonus = entropy(probs, axis=1).mean()
    loss = -(dist.log_prob(actions) * (reward - 0.5)).mean() - 0.5 * bonus
    opt.zero_grad()
    loss.backward()
    opt.step()
print("policy entropy", dist.entropy().mean().item())
