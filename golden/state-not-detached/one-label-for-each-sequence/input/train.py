import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
names = [torch.randint(0, 10, (np.random.randint(2, 6),)) for _ in range(60)]
labels = [n[0] % 2 for n in names]
class RNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.cell = nn.RNNCell(10, 24)
        self.out = nn.Linear(24, 2)
    def forward(self, x, h):
        h = self.cell(x, h)
        return self.out(h), h
model = RNN()
opt = torch.optim.Adam(model.parameters(), 1e-2)
for epoch in range(6):
    hidden = torch.zeros(1, 24)
    total = 0
    for name, label in zip(names, labels):
        letters = F.one_hot(name, 10).float()
        for letter in letters:
            out, hidden = model(letter[None], hidden)
        loss = F.cross_entropy(out, label[None])
        opt.zero_grad()
        loss.backward()
        opt.step()
        total += loss.item()
print("loss", total / len(names))
