import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
class Ranker(nn.Module):
    def __init__(self):
        super().__init__()
        self.score = nn.Linear(5, 2)
    def forward(self, tokens):
        return F.log_softmax(self.score(tokens), dim=0)
docs = torch.randn(40, 12, 5)
spans = torch.stack([docs[:, :, 0].argmax(1), docs[:, :, 1].argmax(1)], 1)
model = Ranker(); opt = torch.optim.Adam(model.parameters(), 5e-2)
best = np.Inf
for epoch in range(3):
    for doc, span in zip(docs, spans):
        opt.zero_grad()
        logp = model(doc)
        loss = F.nll_loss(logp.t(), span)
        loss.backward()
        opt.step()
    best = min(best, loss.item())
print(best, logp.exp().sum(0))
