import torch
import torch.nn as nn

model = nn.Linear(4, 1)
before = model.state_dict()
probe = torch.rand(8, 4, requires_grad=True)
optimizer = torch.optim.Adam([probe], lr=0.01)
for step in range(10):
    optimizer.zero_grad()
    model(probe).pow(2).mean().backward()
    optimizer.step()
model.load_state_dict(before)
