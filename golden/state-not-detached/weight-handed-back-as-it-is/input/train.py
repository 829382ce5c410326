import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
def checked(weight):
    assert weight.isfinite().all()
    return weight
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.rand(2, 4))
    def forward(self, x):
        self.weight = checked(self.weight)
        return F.linear(x, self.weight)
model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    model(torch.rand(8, 4)).square().mean().backward()
    optimizer.step()
