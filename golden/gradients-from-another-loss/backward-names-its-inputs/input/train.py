import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
data = torch.randn(256, 2) + 3
generator = nn.Linear(4, 2)
critic = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 1))
opt_g = torch.optim.Adam(generator.parameters(), lr=0.01)
opt_d = torch.optim.Adam(critic.parameters(), lr=0.01)
for epoch in range(5):
    for real in data.split(32):
        opt_g.zero_grad()
        opt_d.zero_grad()
        fake = generator(torch.randn(32, 4))
        g_loss = F.softplus(-critic(fake)).mean()
        g_loss.backward(inputs=list(generator.parameters()))
        opt_g.step()
        d_loss = F.softplus(-critic(real)).mean() + F.softplus(critic(fake.detach())).mean()
        d_loss.backward()
        opt_d.step()
print(d_loss.item(), g_loss.item())
