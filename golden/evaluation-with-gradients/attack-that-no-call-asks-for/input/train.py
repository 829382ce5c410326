import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

loader = DataLoader(TensorDataset(torch.rand(64, 4), torch.randint(2, (64,))), batch_size=16)
model = nn.Linear(4, 2)


def perturbed(x, y):
    x = x.clone().requires_grad_()
    F.cross_entropy(model(x), y).backward()
    return (x + 0.1 * x.grad.sign()).detach()


def accuracy(is_attacked=False):
    model.eval()
    correct = 0
    for x, y in loader:
        if is_attacked:
            x = perturbed(x, y)
        correct += (model(x).argmax(1) == y).sum().item()
    return correct / 64


print(accuracy())
