import torch
from torch import nn

model = nn.Linear(4, 4)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)


def learn(x, y):
    identity = nn.functional.l1_loss(model(y), y).item()
    loss = nn.functional.mse_loss(model(x), y) + identity
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return {"loss": loss.item(), "identity": identity}


for step in range(10):
    print(learn(torch.randn(8, 4), torch.randn(8, 4)))
