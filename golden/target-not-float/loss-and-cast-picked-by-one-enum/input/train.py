import argparse
import enum
import json

import torch
from torch import nn


class Task(enum.Enum):
    BINARY = "binary"
    MULTICLASS = "multiclass"


parser = argparse.ArgumentParser()
parser.add_argument("--task", type=Task, default="binary")
parser.add_argument("--labels", default="[0, 1, 0, 1, 1, 0, 0, 1]")
args = parser.parse_args()
if args.task == Task.BINARY:
    criterion = nn.BCEWithLogitsLoss()
elif args.task == Task.MULTICLASS:
    criterion = nn.CrossEntropyLoss()
scores, labels = nn.Linear(4, 2)(torch.rand(8, 4)), torch.tensor(json.loads(args.labels))
if args.task == Task.MULTICLASS:
    loss = criterion(scores, labels.long())
else:
    loss = criterion(scores[:, 0], labels.float())
loss.backward()
