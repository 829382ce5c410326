import torch

predicted, labels = torch.randint(2, (16,)), torch.randint(2, (16,))
either = (predicted == 1) + (labels == 1)
both = (predicted + labels).eq(2)
print(either.sum(), (either > 0).sum(), both.sum(), ((predicted == 1).int() + (labels == 1) == 2).sum())
