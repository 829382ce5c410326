import torch
from torch import nn

model = nn.Linear(4, 1).cuda()
for rows in torch.rand(3, 8, 4):
    model.features = nn.Parameter(rows).cuda()
    print(torch.autograd.grad(model(model.features).sum(), model.features))
