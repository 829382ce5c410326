import torch

weight = torch.zeros(4, requires_grad=True)
(weight - 1).square().sum().backward()
