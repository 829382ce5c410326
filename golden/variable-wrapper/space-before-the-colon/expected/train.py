import torch

x = torch.rand(3)
if torch.cuda.is_available() :
    x = x.cuda()
print(x)
