import torch
from engine import fit

fit(torch.nn.Conv1d(4, 3, 1), torch.rand(16, 4, 7), torch.randint(0, 3, (16, 7)))
