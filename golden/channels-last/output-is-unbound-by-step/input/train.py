import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
class TCN(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(3, 16, 3, padding=1)
        self.fc = nn.Linear(16, 1)
    def forward(self, x):
        h = F.relu(self.conv(x))
        steps = h.unbind(1)
        return self.fc(steps[-1])
X = torch.randn(64, 16, 3); y = X[:, -1].sum(1, keepdim=True)
model = TCN()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(60):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
