import torch
from torch import nn

if torch.cuda.is_available():
    cuda = True
else:
    cuda = False
model = nn.Linear(4, 2)
if cuda:
    model.cuda()
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for _ in range(3):
    x = torch.randn(8, 4)
    if cuda:
        x = x.cuda()
    opt.zero_grad()
    model(x).sum().backward()
    opt.step()
