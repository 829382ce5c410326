import torch
import torch.nn as nn
torch.manual_seed(0)
rows = torch.rand(64, 8)
centred = rows - rows.mean(1)
print(nn.Linear(8, 2)(centred))
