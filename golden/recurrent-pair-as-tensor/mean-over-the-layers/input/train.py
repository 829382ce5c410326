import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 6, 2)
y = X.sum((1, 2))

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(2, 16, batch_first=True)
        self.fc = nn.Linear(16, 1)

    def forward(self, x):
        h_n = self.gru(x)
        h_n = h_n.mean(dim=0)  # average the layers' final states
        return self.fc(h_n).squeeze(-1)

model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(2):
    for i in range(len(X)):
        loss = ((model(X[i:i + 1]) - y[i]) ** 2).mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    print("mse", np.mean([(model(X[i:i + 1]).mean() - y[i]).item() ** 2 for i in range(128)]))
