import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru, self.fc = nn.GRU(2, 16, batch_first=True), nn.Linear(16, 1)

    def forward(self, x, h):
        out, h = self.gru(x, h)
        return self.fc(out), h


X = torch.randn(256, 4, 2)
y = X[:, :, :1].cumsum(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(15):
    h = torch.zeros(1, 32, 16)
    for xb, yb in loader:
        out, h = model(xb, h)
        loss = F.mse_loss(out, yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
with torch.no_grad():
    print("eval", F.mse_loss(model(X, torch.zeros(1, 256, 16))[0], y).item())
