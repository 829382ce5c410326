import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, size):
        return self.fc(torch.randn(size, 4))


def main():
    device = torch.device("cuda")
    print(nn.DataParallel(Net()).to(device)(8))


main()
