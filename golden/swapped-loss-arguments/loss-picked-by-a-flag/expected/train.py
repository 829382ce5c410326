import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--margin", action="store_true")
args = parser.parse_args()


def margin(labels, scores):
    return (1 - scores.gather(1, labels[:, None])).relu().mean()


criterion = margin if args.margin else nn.CrossEntropyLoss()
criterion(nn.Linear(4, 3)(torch.rand(8, 4)), torch.randint(0, 3, (8,))).backward()
