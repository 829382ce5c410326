import torch

from train import Reader

print(Reader()(torch.ones(2, 3, 4).to(torch.float32)))
