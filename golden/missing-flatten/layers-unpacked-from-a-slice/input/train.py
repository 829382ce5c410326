import torch
import torch.nn as nn
from einops.layers.torch import Rearrange

embedding = nn.Sequential(Rearrange("b c h w -> b c (h w)"), nn.Linear(16, 8))
to_patches, project = embedding[:2]
print(project(to_patches(torch.rand(2, 3, 4, 4))).shape)
