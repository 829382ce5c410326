import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(1, 16, batch_first=True)
        self.out = nn.Linear(16, 1)

    def forward(self, x, h):
        o, h = self.rnn(x, h)
        return self.out(o), h

def make_example():
    x = torch.rand(1, 4, 1)
    return x, x.cumsum(1)  # running sum of each sequence

train = [make_example() for _ in range(100)]
test = [make_example() for _ in range(50)]
model = Tagger()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    h = torch.zeros(1, 1, 16)
    for x, y in train:
        opt.zero_grad()
        out, h = model(x, h)
        loss = F.mse_loss(out, y)
        loss.backward()
        opt.step()
with torch.no_grad():
    print("test mse", np.mean([F.mse_loss(model(x, torch.zeros(1, 1, 16))[0], y).item() for x, y in test]))
