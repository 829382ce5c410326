import torch
from torch.autograd import Variable

x = torch.rand(3)
if torch.cuda.is_available() :
    x = Variable(x.cuda())
else :
    x = Variable(x)
print(x)
