import torch

counts = torch.tensor([5, 10, 4, 9])
counts /= counts.sum()
print(counts.tolist())
