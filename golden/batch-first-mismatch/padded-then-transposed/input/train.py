import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.nn.utils.rnn import pad_sequence

sentences = [torch.randint(1, 20, (length,)) for length in (5, 7, 9, 6)]
embedding, rnn, head = nn.Embedding(20, 8), nn.GRU(8, 16, batch_first=True), nn.Linear(16, 20)
optimizer = torch.optim.Adam([*embedding.parameters(), *rnn.parameters(), *head.parameters()])
for epoch in range(10):
    padded = pad_sequence(sentences)
    states, _ = rnn(embedding(padded[:-1].T))
    loss = F.cross_entropy(head(states).flatten(0, 1), padded[1:].T.flatten(), ignore_index=0)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
