import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Linear(4, 2).cuda()
print(model(torch.Tensor(torch.randn(8, 4, device="cuda"))))
