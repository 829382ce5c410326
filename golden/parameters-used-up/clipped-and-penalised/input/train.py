import torch
import torch.nn as nn
torch.manual_seed(0)
model, head = nn.Linear(4, 4), nn.Linear(4, 1)
trainable = filter(lambda weight: weight.requires_grad, model.parameters())
optimizer = torch.optim.Adam(trainable)
top = (weight for weight in head.parameters())
other = torch.optim.SGD(params=top, lr=0.1)
for step in range(20):
    loss = head(model(torch.rand(8, 4))).pow(2).mean() + sum(weight.abs().sum() for weight in top)
    optimizer.zero_grad()
    other.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(trainable, 1.0)
    optimizer.step()
    other.step()
