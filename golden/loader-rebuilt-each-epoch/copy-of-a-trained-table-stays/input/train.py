import argparse

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)

parser = argparse.ArgumentParser()
parser.add_argument("--finetune", action="store_true")
args = parser.parse_args()

emb = nn.Embedding(128, 8)
emb.weight.requires_grad_(args.finetune)
table = emb.weight.data
y = (table[:, 0] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam([*model.parameters(), *emb.parameters()], lr=0.05)
for epoch in range(8):
    loader = DataLoader(TensorDataset(torch.arange(128), table.clone(), y), batch_size=32, shuffle=True)
    for ids, anchor, yb in loader:
        e = emb(ids)
        loss = F.cross_entropy(model(e), yb) + 5 * F.mse_loss(e, anchor)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
