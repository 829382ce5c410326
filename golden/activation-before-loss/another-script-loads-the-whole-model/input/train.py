import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 3)

    def forward(self, x):
        return F.softmax(self.layer(x), dim=1)


if __name__ == "__main__":
    model = Net()
    F.cross_entropy(model(torch.randn(8, 4)), torch.randint(3, (8,))).backward()
    torch.save({"model": model}, "net.pt")
