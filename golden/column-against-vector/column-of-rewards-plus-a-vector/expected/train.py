import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)

states, nexts = torch.randn(256, 4), torch.randn(256, 4)
actions = torch.randint(0, 2, (256, 1))
rewards = states[:, :1].clone().squeeze(1)
dones = torch.rand(256) < 0.5
q = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(q.parameters(), lr=0.01)
for step in range(80):
    idx = torch.randint(0, 256, (32,))
    with torch.no_grad():
        target = rewards[idx] + 0.9 * ~dones[idx] * q(nexts[idx]).max(1)[0]
    loss = (q(states[idx]).gather(1, actions[idx]).squeeze(1) - target).pow(2).mean()
    opt.zero_grad()
    loss.backward()
    opt.step()
print("td loss", loss.item())
