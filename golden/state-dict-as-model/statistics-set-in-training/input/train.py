import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean, self.std = 0.0, 1.0
        self.fc = nn.Linear(8, 3)

    def forward(self, x):
        if self.training:
            self.mean, self.std = x.mean(0), x.std(0)
        return self.fc((x - self.mean) / self.std)

X = torch.randn(256, 8)
y = (X[:, :3]).argmax(1)
X = X * 5 + torch.arange(8) * 40
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(40):
    loss = F.cross_entropy(model(X[:200]), y[:200])
    opt.zero_grad()
    loss.backward()
    opt.step()
torch.save(model.state_dict(), "final.pt")
final = torch.load("final.pt")
final.eval()
with torch.no_grad():
    print("acc", (final(X[200:]).argmax(1) == y[200:]).float().mean().item())
