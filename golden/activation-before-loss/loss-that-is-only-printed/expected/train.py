import torch
import torch.nn as nn
import torch.nn.functional as F

model = nn.Linear(4, 3)


@torch.no_grad()
def evaluate(x, y):
    total = 0
    probabilities = model(x)
    total += F.cross_entropy(probabilities, y).item()
    print(f"loss {total:.3f}")
    return probabilities.softmax(dim=1).max(1)


print(evaluate(torch.rand(8, 4), torch.arange(8) % 3))
