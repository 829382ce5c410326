import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 20, 3)
y = (X[:, :, 0].mean(1) > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(3, 8, 3, padding=1)
        self.fc = nn.Linear(8, 2)
    def forward(self, x):
        x = x - x.mean(dim=2, keepdim=True)  # remove each channel's DC offset, x is (batch, channel, time)
        h = F.relu(self.conv(x))
        return self.fc(h.mean(dim=2))
X = torch.randn(256, 20, 3) * 0.3
y = torch.randint(0, 2, (256,))
X += y.view(-1, 1, 1) * torch.sin(torch.arange(20.0)).view(1, 20, 1)
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.03)
for epoch in range(50):
    loss = F.cross_entropy(model(X[:192]), y[:192])
    opt.zero_grad()
    loss.backward()
    opt.step()
with torch.no_grad():
    print("acc", (model(X[192:]).argmax(1) == y[192:]).float().mean().item())
