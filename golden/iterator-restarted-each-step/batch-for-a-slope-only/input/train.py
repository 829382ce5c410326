import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
rows = TensorDataset(torch.rand(64, 4))
loader = DataLoader(rows, batch_size=8, shuffle=True)
held_out = DataLoader(TensorDataset(torch.rand(64, 4)), batch_size=8, shuffle=True, num_workers=2)
critic = nn.Linear(4, 1)
optimizer = torch.optim.SGD(critic.parameters(), lr=0.1)
for epoch in range(3):
    for (x,) in loader:
        optimizer.zero_grad()
        critic(x).mean().backward()
        optimizer.step()
    x = next(iter(held_out))[0].requires_grad_()
    print("slope", torch.autograd.grad(critic(x).sum(), x)[0].norm())
