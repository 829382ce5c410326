import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

text = torch.tensor([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1] * 81)
data = text[:968].view(8, -1)


class CharRNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(2, 8)
        self.rnn = nn.GRU(8, 24, batch_first=True)
        self.fc = nn.Linear(24, 2)

    def forward(self, x, hidden):
        out, hidden = self.rnn(self.emb(x), hidden)
        return self.fc(out).reshape(-1, 2), hidden


model = CharRNN()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    hidden = torch.zeros(1, 8, 24)
    total = 0.0
    for i in range(0, 120, 4):
        hidden = hidden.detach()  # truncated BPTT
        output, _ = model(data[:, i:i + 4], hidden)
        loss = F.cross_entropy(output, data[:, i + 1:i + 5].reshape(-1))
        opt.zero_grad()
        loss.backward()
        opt.step()
        total += loss.item()
print("loss", total / 30)
