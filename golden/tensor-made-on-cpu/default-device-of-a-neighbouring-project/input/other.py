import torch

torch.set_default_device("cuda")
print(torch.nn.Linear(4, 1)(torch.rand(2, 4)))
