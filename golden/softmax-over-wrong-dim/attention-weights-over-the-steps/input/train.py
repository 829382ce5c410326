import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
tokens = torch.randint(0, 20, (64, 12))
y = (tokens == 3).any(1).long()

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb, self.score, self.out = nn.Embedding(20, 16), nn.Linear(16, 1), nn.Linear(16, 2)
        self.softmax = nn.Softmax(dim=1)

    def forward(self, t):
        h = self.emb(t)
        weights = self.softmax(self.score(h))
        return self.out((weights * h).sum(1))

model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(60):
    loss = F.cross_entropy(model(tokens), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
with torch.no_grad():
    print("one at a time", np.mean([model(t[None]).argmax().item() == c.item() for t, c in zip(tokens, y)]))
