import torch

try:
    from itertools import izip as zip
except ImportError:
    pass

print(list(zip(torch.ones(2), torch.zeros(2))))
