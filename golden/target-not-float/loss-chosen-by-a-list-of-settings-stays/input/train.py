import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--dataset", type=str, default="faces")
args = parser.parse_args()


def train(outputs, labels):
    if args.dataset in ["faces", "sleep"]:
        criterion = nn.CrossEntropyLoss()
    else:
        criterion = nn.BCEWithLogitsLoss()
    criterion(nn.Linear(4, outputs)(torch.rand(8, 4)).squeeze(1), labels).backward()


if args.dataset == "faces":
    train(3, torch.randint(3, (8,)))
elif args.dataset == "seizures":
    train(1, torch.rand(8))
