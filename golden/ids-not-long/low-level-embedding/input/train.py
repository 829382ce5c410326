import torch

codebook = torch.randn(16, 4)
codes = torch.randint(0, 16, (8,))
print(torch.embedding(codebook, codes))
