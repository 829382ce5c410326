import sys
from types import SimpleNamespace

import torch.nn as nn
import torch.nn.functional as F

from train import robust_accuracy


def attack(model, x, y):
    x = x.clone().requires_grad_()
    F.cross_entropy(model(x), y).backward()
    return (x + 0.1 * x.grad.sign()).detach()


sys.modules["adversary"] = SimpleNamespace(prepare=lambda model: (attack, model))
print(robust_accuracy(nn.Linear(4, 2)))
