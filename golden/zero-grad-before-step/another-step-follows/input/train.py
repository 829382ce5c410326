import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Linear(4, 2)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for x in torch.rand(5, 8, 4):
    model(x).sum().backward()
    is_large = model.weight.grad.norm() > 1
    optimizer.zero_grad()
    optimizer.step()
    (model(x).abs().mean() if is_large else model(x).pow(2).mean()).backward()
    optimizer.step()
    optimizer.zero_grad()
