import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
critic = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt_a = torch.optim.Adam(model.parameters(), lr=1e-4)
opt_c = torch.optim.Adam(critic.parameters(), lr=3e-2)

def run(steps):
    for _ in range(steps):
        opt_a.zero_grad()
        opt_c.zero_grad()
        loss = F.cross_entropy(model(X), y) + F.cross_entropy(critic(X), 1 - y)
        loss.backward()
        opt_a.step()
        opt_c.step()

run(5)
torch.save({"actor": model.state_dict(), "critic": critic.state_dict(), "opt_actor": opt_a.state_dict()}, "ck.pt")
ck = torch.load("ck.pt")
opt_c.load_state_dict(ck["opt_critic"])
run(20)
print("critic lr", opt_c.param_groups[0]["lr"])
