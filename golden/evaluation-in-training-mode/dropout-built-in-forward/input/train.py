import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(300, 8)
y = (X[:, :4].sum(1) > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1, self.fc2 = nn.Linear(8, 8), nn.Linear(8, 2)
    def forward(self, x):
        x = torch.relu(self.fc1(x))
        x = nn.Dropout(0.5)(x)
        return self.fc2(x)
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.03)
for epoch in range(60):
    loss = F.cross_entropy(model(X[:200]), y[:200])
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
with torch.no_grad():
    print("acc", (model(X[200:]).argmax(1) == y[200:]).float().mean().item())
