import numpy as np
import torch
from torch import nn

model = nn.Sequential(nn.Linear(6, 1), nn.Sigmoid())
with torch.no_grad():
    scores = model(torch.rand(100, 6))
print(scores.argsort(descending=True)[:20])
print(np.argsort(scores.numpy())[-20:])
