from torch import nn

from train import accuracy, loader

print(accuracy(nn.Linear(4, 2), loader))
