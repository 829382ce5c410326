import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        relu = nn.ReLU()
        self.body = nn.Sequential(nn.Linear(4, 8), relu, nn.Dropout())
        self.head = nn.Sequential(nn.Linear(8, 3), relu)

    def forward(self, rows):
        return self.head(self.body(rows))


model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    nn.CrossEntropyLoss()(model(torch.rand(8, 4)), torch.randint(0, 3, (8,))).backward()
    optimizer.step()
