import numpy as np
import os
import pandas as pd
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
df = pd.DataFrame({"score": np.random.randn(600)})
df["label"] = (df.score > 0).astype(int)
os.makedirs("cache", exist_ok=True)
torch.save(torch.tensor(df.score.values).float()[:, None] + 0.2 * torch.randn(600, 8), "cache/emb.pt")
EMBEDDINGS = torch.load("cache/emb.pt")

def embedding_of(row_id):
    return EMBEDDINGS[row_id]

class Reviews(Dataset):
    def __init__(self, frame):
        self.frame = frame

    def __len__(self):
        return len(self.frame)

    def __getitem__(self, idx):
        return embedding_of(idx), self.frame.loc[idx, "label"]

train = df.sample(frac=0.8, random_state=0)
loader = DataLoader(Reviews(train), batch_size=32, shuffle=True)
model = nn.Linear(8, 2)
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(4):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("last loss", round(loss.item(), 4))
