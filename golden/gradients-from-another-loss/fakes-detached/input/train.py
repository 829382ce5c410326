import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
data = torch.randn(256, 2) + 3
generator = nn.Linear(4, 2)
critic = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1))
opt_g = torch.optim.Adam(generator.parameters(), lr=0.01)
opt_d = torch.optim.Adam(critic.parameters(), lr=0.01)


def reset():
    opt_g.zero_grad()
    opt_d.zero_grad()


for epoch in range(5):
    for real in data.split(32):
        reset()
        fake = generator(torch.randn(32, 4))
        d_loss = F.softplus(-critic(real)).mean() + F.softplus(critic(fake.detach())).mean()
        d_loss.backward(retain_graph=True)
        opt_d.step()
        g_loss = F.softplus(-critic(fake)).mean()
        g_loss.backward()
        opt_g.step()
