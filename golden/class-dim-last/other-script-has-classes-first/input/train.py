import torch
from engine import fit

fit(torch.nn.Linear(4, 3), torch.rand(16, 7, 4), torch.randint(0, 3, (16, 7)))
