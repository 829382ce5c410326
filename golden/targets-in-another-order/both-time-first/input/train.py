import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

tokens = torch.randint(0, 10, (64, 12))
loader = DataLoader(TensorDataset(tokens, tokens % 2), batch_size=16)
embedding, rnn, head = nn.Embedding(10, 8), nn.GRU(8, 8), nn.Linear(8, 2)
optimizer = torch.optim.Adam([*embedding.parameters(), *rnn.parameters(), *head.parameters()])
for words, tags in loader:
    states, _ = rnn(embedding(words.t()))
    loss = F.cross_entropy(head(states).view(-1, 2), tags.t().reshape(-1))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
