import torch
import torch.nn as nn, torch.nn.functional as F
from scores import step18
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 3)
    def forward(self, x):
        return F.softmax(self.fc(x), dim=1)
model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    F.cross_entropy(model(torch.rand(8, 4)), torch.randint(0, 3, (8,))).backward()
    optimizer.step()
print("entropy", step18(model, torch.rand(8, 4)))
