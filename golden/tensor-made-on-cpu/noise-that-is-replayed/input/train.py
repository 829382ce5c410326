import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
model.to(device)
X, y = X.to(device), y.to(device)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    state = torch.get_rng_state()
    noise = torch.randn(256, 8)
    plus = model(X + 0.1 * noise)
    torch.set_rng_state(state)
    again = torch.randn(256, 8)
    minus = model(X - 0.1 * again)
    loss = F.cross_entropy((plus + minus) / 2, y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("antithetic", torch.equal(noise, again))
