import torch
import torch.nn as nn
torch.manual_seed(0)
from segmentation_models_pytorch.losses import DiceLoss

model = nn.Conv2d(3, 2, 1).cuda()
criterion = DiceLoss(mode="multiclass")
criterion(model(torch.rand(2, 3, 8, 8).cuda()), torch.zeros(2, 8, 8).long().cuda()).backward()
