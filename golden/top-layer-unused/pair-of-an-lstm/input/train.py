import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(3, 8, 2, batch_first=True)
        self.head = nn.LazyLinear(2)

    def forward(self, x):
        _, state = self.rnn(x)
        return self.head(state[0][0, :, :])


print(Net()(torch.randn(4, 5, 3)))
