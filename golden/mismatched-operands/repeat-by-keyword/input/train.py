import torch
import torch.nn as nn
torch.manual_seed(0)
frames = torch.rand(8, 16, 16).unsqueeze(1).repeat(repeats=(1, 3, 1, 1))
print(nn.Conv2d(3, 4, 3)(frames).shape)
