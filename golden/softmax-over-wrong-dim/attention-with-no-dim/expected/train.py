import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.q, self.k = nn.Linear(8, 8), nn.Linear(8, 8)
        self.softmax = nn.Softmax(dim=-1)
        self.fc = nn.Linear(8, 2)

    def forward(self, x):
        att = self.softmax(self.q(x) @ self.k(x).transpose(1, 2) / 8 ** 0.5)
        return self.fc((att @ x).mean(1))

X = torch.randn(128, 6, 8)
y = (X[:, :, 0].amax(1) > 1.2).long()
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(60):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
