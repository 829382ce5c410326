import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
tokens = torch.randint(0, 10, (64, 12))
tags = tokens % 3

class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 8)
        self.lstm = nn.LSTM(8, 16)
        self.fc = nn.Linear(16, 3)

    def forward(self, x):
        out, _ = self.lstm(self.emb(x.t()))
        return self.fc(out).transpose(0, 1)

model = Tagger()
opt = torch.optim.Adam(model.parameters(), lr=0.03)
for epoch in range(40):
    opt.zero_grad()
    logits = model(tokens)
    loss = F.cross_entropy(logits.view(64, 3, 12), tags)
    loss.backward()
    opt.step()
with torch.no_grad():
    print("acc", (model(tokens).argmax(-1) == tags).float().mean().item())
