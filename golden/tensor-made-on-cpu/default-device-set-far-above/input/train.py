import torch

from lib.nets.temporal.gru.smoother import Smoother

torch.set_default_device("cuda")
print(Smoother(4)(torch.rand(2, 5, 4)).shape)
