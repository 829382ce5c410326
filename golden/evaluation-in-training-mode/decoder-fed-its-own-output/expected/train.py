import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(9, 8)
        self.drop = nn.Dropout(0.2)
        self.cell = nn.GRUCell(8, 8)
        self.head = nn.Linear(8, 9)

    def forward(self, tokens, state):
        state = self.cell(self.drop(self.embed(tokens)), state)
        return self.head(state), state


decoder = Decoder()
optimizer = torch.optim.Adam(decoder.parameters())
loader = DataLoader(TensorDataset(torch.rand(16, 8), torch.randint(9, (16, 30))), batch_size=4)
for state, words in loader:
    loss = 0
    for place in range(words.size(1) - 1):
        scores, state = decoder(words[:, place], state)
        loss = loss + F.cross_entropy(scores, words[:, place + 1])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

hits = 0
decoder.eval()
with torch.no_grad():
    for state, words in loader:
        tokens = words[:, 0]
        for place in range(words.size(1) - 1):
            scores, state = decoder(tokens, state)
            tokens = scores.argmax(1)
            hits += (tokens == words[:, place + 1]).sum().item()
print(hits)
