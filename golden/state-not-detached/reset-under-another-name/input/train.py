import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
series = torch.sin(torch.arange(60) * 0.4)
windows = [(series[i:i + 4], series[i + 4:i + 5]) for i in range(50)]

class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(1, 16)
        self.linear = nn.Linear(16, 1)
        self.hidden_cell = (torch.zeros(1, 1, 16), torch.zeros(1, 1, 16))

    def forward(self, seq):
        out, self.hidden_cell = self.lstm(seq.view(len(seq), 1, -1), self.hidden_cell)
        return self.linear(out.view(len(seq), -1))[-1]

model = Forecaster()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for seq, label in windows:
        opt.zero_grad()
        model.hidden = (torch.zeros(1, 1, 16), torch.zeros(1, 1, 16))
        loss = F.mse_loss(model(seq), label)
        loss.backward()
        opt.step()
print(loss.item())
