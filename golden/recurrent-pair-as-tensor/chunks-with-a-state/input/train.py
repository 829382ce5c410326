import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(64, 10, 4)
y = (X[:, -1, 0] > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(4, 16, batch_first=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        _, state = self.rnn(x)
        return self.fc(state.squeeze(0))
class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(4, 16, batch_first=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x):
        state = None
        for chunk in x.split(5, dim=1):
            out = self.rnn(chunk, state)
        return self.fc(out[:, -1])
y = (X[:, 2, 0] > 0).long()
model = Forecaster()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(40):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("loss", loss.item())
