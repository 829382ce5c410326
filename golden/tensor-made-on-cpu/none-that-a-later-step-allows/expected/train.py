import sys

import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.hint, self.head = nn.Linear(4, 4), nn.Linear(4, 2)

    def hints(self, words):
        if not words:
            return None, 0
        if words == ["-"]:
            return torch.FloatTensor([[0, 0, 0, 0]]), 1
        return torch.FloatTensor([[len(words[0])] * 4]), len(words)

    def mix(self, x, hints):
        if hints is None:
            return x
        return x + self.hint(hints.to(x.device)).mean(0)

    def forward(self, x, words):
        hints, count = self.hints(words)
        return self.head(self.mix(x, hints))


def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = Net().to(device)
    print(model(torch.randn(3, 4).to(device), sys.argv[1:]))


main()
