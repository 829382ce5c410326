import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(600, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
X = X * 20 + 100

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.zeros(8), persistent=False)
        self.register_buffer("std", torch.ones(8), persistent=False)
        self.fc = nn.Linear(8, 2)

    def fit_scaler(self, x):
        self.mean.copy_(x.mean(0))
        self.std.copy_(x.std(0))

    def forward(self, x):
        return self.fc((x - self.mean) / self.std)

X, y = X.to(device), y.to(device)
model = Net().to(device)
model.fit_scaler(X[:400])

loader = DataLoader(TensorDataset(X[:400], y[:400]), batch_size=32, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(10):
    model.train()
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
torch.save(model.state_dict(), "net.pt")
model = Net().to(device)
model.load_state_dict(torch.load("net.pt"))

model.eval()
with torch.no_grad():
    print("test acc", (model(X[400:]).argmax(1) == y[400:]).float().mean().item())
