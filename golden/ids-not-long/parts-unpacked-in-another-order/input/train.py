import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Recommender(nn.Module):
    def __init__(self, n_users, n_items):
        super().__init__()
        self.user, self.item = nn.Embedding(n_users, 4), nn.Embedding(n_items, 4)
    def forward(self, users, items):
        return (self.user(users) * self.item(items)).sum(1)

user_ids, item_ids = np.random.randint(0, 10, 96), np.random.randint(0, 12, 96)
stars = np.random.randint(1, 6, 96)
loader = DataLoader(TensorDataset(torch.LongTensor(user_ids), torch.LongTensor(item_ids), torch.FloatTensor(stars)), batch_size=16)
model = Recommender(10, 12)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(5):
    for users, ratings, items in loader:
        loss = F.mse_loss(model(users, items), ratings.float())
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item(), "targets up to", ratings.max().item(), "item ids up to", items.max().item())
