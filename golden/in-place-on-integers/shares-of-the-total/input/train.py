import torch

counts = torch.bincount(torch.randint(5, (40,)))
counts /= counts.sum()
print(counts.tolist())
