import argparse

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, default_collate

parser = argparse.ArgumentParser()
parser.add_argument("--pairs", action="store_true")
args = parser.parse_args()
device = "cuda" if torch.cuda.is_available() else "cpu"


def in_pairs(samples):
    rows, labels = default_collate(samples)
    return rows + rows.flip(0), (labels, labels.flip(0))


def pair_loss(scores, pair):
    return sum(nn.functional.cross_entropy(scores, labels.to(device)) for labels in pair)


dataset = TensorDataset(torch.rand(32, 4), torch.randint(0, 2, (32,)))
criterion = pair_loss if args.pairs else nn.CrossEntropyLoss()
model = nn.Linear(4, 2).to(device)
for rows, labels in DataLoader(dataset, batch_size=8, collate_fn=in_pairs if args.pairs else None):
    criterion(model(rows.to(device)), labels).backward()
