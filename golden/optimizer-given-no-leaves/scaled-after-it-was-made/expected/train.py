import torch

image = (torch.randn(3, 3) * 0.1).requires_grad_()
optimizer = torch.optim.SGD([image], lr=0.1)
for step in range(3):
    optimizer.zero_grad()
    image.square().sum().backward()
    optimizer.step()
