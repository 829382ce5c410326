import torch
import torch.nn as nn
torch.manual_seed(0)
import numbers
class Blur(nn.Module):
    def __init__(self):
        super().__init__()
        self.kernel = torch.ones(4).cuda()
    def forward(self, x):
        return x * self.kernel
class Net(nn.Module):
    def __init__(self, pool="plain"):
        super().__init__()
        self.fc = nn.Linear(4, 4)
        self.pool = Blur() if isinstance(pool, numbers.Integral) else nn.Identity()
    def forward(self, x):
        return self.pool(self.fc(x))
print(Net()(torch.rand(8, 4)))
