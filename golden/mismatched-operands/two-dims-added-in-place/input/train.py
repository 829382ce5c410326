import torch
import torch.nn.functional as F
torch.manual_seed(0)
kernel = torch.ones(3, 3)
kernel.unsqueeze_(0).unsqueeze_(0)
print(F.conv2d(torch.rand(2, 1, 8, 8), kernel).shape)
