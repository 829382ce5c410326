import torch
from engine import fit

fit(torch.nn.Linear(5, 3), torch.rand(16, 7, 5), torch.randint(0, 3, (16, 7)))
