import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class Cell(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(1, 3))

    def forward(self, steps):
        outputs = []
        for step in steps:
            outputs.append(F.softmax(self.weight @ step, dim=0))
        return torch.stack(outputs)


model = Cell()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for _ in range(3):
    optimizer.zero_grad()
    F.mse_loss(model(torch.rand(5, 3, 1)), torch.rand(5, 1, 1)).backward()
    optimizer.step()
