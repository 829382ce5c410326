import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1d(8))
        self.head = nn.Linear(8, 2)

    def forward(self, x):
        features = self.body(x)
        return self.head(features), features


net = Net()
with torch.no_grad():
    _, features = net(torch.randn(2, 4))
net.load_state_dict(torch.load("net.pt"))
net.eval()
centre = torch.zeros(features.shape[1])
print((torch.load("features.pt").float() - centre).argmax(1))
