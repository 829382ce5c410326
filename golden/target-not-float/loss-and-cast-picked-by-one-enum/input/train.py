import argparse
import enum
import json

import torch
from torch import nn


class Task(enum.Enum):
    BINARY = enum.auto()
    MULTICLASS = enum.auto()


parser = argparse.ArgumentParser()
parser.add_argument("--task", type=Task.__getitem__, default="BINARY")
parser.add_argument("--labels", default="[0, 1]")
parser.add_argument("--scores", default="[[0.5, 0.1], [0.2, 0.9]]")
args = parser.parse_args()
if args.task == Task.BINARY:
    criterion = nn.BCEWithLogitsLoss()
elif args.task == Task.MULTICLASS:
    criterion = nn.CrossEntropyLoss()
else:
    raise ValueError(args.task)
scores, labels = torch.tensor(json.loads(args.scores)), torch.tensor(json.loads(args.labels))
if args.task == Task.MULTICLASS:
    loss = criterion(scores, labels.long())
else:
    loss = criterion(scores[:, 0], labels.float())
print(loss)
