import sys

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

loader = DataLoader(TensorDataset(torch.rand(64, 4), torch.randint(2, (64,))), batch_size=16)
model = nn.Linear(4, 2)


def accuracy(attack=None):
    model.eval()
    correct = 0
    for x, y in loader:
        if attack is not None:
            scores = model(attack(x, y))
        else:
            with torch.no_grad():
                scores = model(x)
        correct += (scores.argmax(1) == y).sum().item()
    return correct / 64


print(accuracy())
if "--attack" in sys.argv:
    from torchattacks import PGD

    print(accuracy(PGD(model)))
