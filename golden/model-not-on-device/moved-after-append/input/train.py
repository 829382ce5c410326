import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Sequential(nn.Linear(4, 4)).cuda()
model.append(nn.Linear(4, 2)).cuda()
model(torch.rand(8, 4).cuda()).sum().backward()
