
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)

class Tabular(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(12, 4)
        self.fc = nn.Linear(2 * 4 + 2, 2)

    def forward(self, x_cat, x_num):
        return self.fc(torch.cat([self.embed(x_cat).flatten(1), x_num], 1))

categories = torch.randint(0, 12, (64, 2))
counts = torch.randint(0, 6, (64, 2)).float()  # rooms, floors
y = (counts[:, 0] > 2).long()
loader = DataLoader(TensorDataset(counts, categories, y), batch_size=16)
model = Tabular()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for x_num, x_cat, yb in loader:
        loss = F.cross_entropy(model(x_num, x_cat), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
