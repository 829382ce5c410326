from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 3)

    def forward(self, rows):
        return nn.functional.softmax(self.head(rows), dim=1)
