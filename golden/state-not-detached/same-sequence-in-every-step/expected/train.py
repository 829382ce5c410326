import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

wave = torch.sin(torch.arange(41) * 0.3).view(1, -1, 1)
inputs, targets = wave[:, :-1], wave[:, 1:]
rnn = nn.GRU(1, 16, batch_first=True)
head = nn.Linear(16, 1)
opt = torch.optim.Adam([*rnn.parameters(), *head.parameters()], lr=0.02)
hidden = torch.zeros(1, 1, 16)
for epoch in range(100):
    out, hidden = rnn(inputs, hidden)
    loss = F.mse_loss(head(out), targets)
    opt.zero_grad()
    loss.backward()
    opt.step()
    hidden = hidden.detach()
with torch.no_grad():
    print("mse", F.mse_loss(head(rnn(inputs)[0]), targets).item())
