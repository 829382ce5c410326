import torch
from net import Net

model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    torch.nn.functional.cross_entropy(model(torch.rand(8, 4)), torch.randint(3, (8,))).backward()
    optimizer.step()
