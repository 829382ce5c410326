import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

model = nn.Linear(4, 2).eval()
hits = 0
for rows, labels in DataLoader(TensorDataset(torch.rand(32, 4), torch.randint(0, 2, (32,))), batch_size=8):
    scores = model(rows)
    hits += (scores.argmax(1) == labels).sum().item()
    print(
        rows[:, 0].min(),
        rows[:, 0].max(),
        rows[:, 0].mean(),
        rows[:, 0].std(),
        rows[:, 0].median(),
        rows[:, 0].sum(),
        rows[:, 1].min(),
        rows[:, 1].max(),
        rows[:, 1].mean(),
        rows[:, 1].std(),
        rows[:, 1].median(),
        rows[:, 1].sum(),
        rows[:, 2].min(),
        rows[:, 2].max(),
        rows[:, 2].mean(),
        rows[:, 2].std(),
        rows[:, 2].median(),
        rows[:, 2].sum(),
        rows[:, 3].min(),
        rows[:, 3].max(),
        rows[:, 3].mean(),
        rows[:, 3].std(),
        rows[:, 3].median(),
        rows[:, 3].sum(),
    )
