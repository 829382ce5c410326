import torch
from train import Attention

Attention(4, 0.5).eval()(torch.rand(2, 3, 4))
