import torch
import torch.nn as nn
torch.manual_seed(0)
model, head = nn.Linear(4, 4), nn.Linear(4, 1)
trainable = list(model.parameters())
optimizer = torch.optim.Adam(trainable)
top = head.parameters()
other = torch.optim.SGD(top, lr=0.1)
print(top)
for step in range(20):
    optimizer.zero_grad()
    other.zero_grad()
    head(model(torch.rand(8, 4))).pow(2).mean().backward()
    top = head.parameters()
    nn.utils.clip_grad_norm_(top, 1.0)
    nn.utils.clip_grad_norm_(trainable, 1.0)
    optimizer.step()
    other.step()
