import torch
from train import *

net = torch.load("net.pt", weights_only=False)["model"]
net.eval()
print(torch.nn.functional.l1_loss(net(torch.randn(8, 4)), torch.ones(8, 3) / 3))
