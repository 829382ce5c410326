import torch
from torch import nn

encode, mix = nn.Linear(8, 16), nn.Linear(16 * 12, 4)
views = torch.rand(12, 5, 8)
codes = encode(views[0])
for view in views[1:]:
    codes = torch.cat((codes, encode(view)), 1)
print(mix(codes))
