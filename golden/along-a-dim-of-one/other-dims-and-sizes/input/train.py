import argparse

import torch
import torch.nn.functional as F
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--horizon", type=int, default=1)
args = parser.parse_args()


def ranks(scores):
    return scores.argsort(-1)


scorer, forecaster, encoder = nn.Linear(6, 1), nn.Linear(6, args.horizon), nn.Linear(6, 4)
rows = torch.rand(100, 6)
with torch.no_grad():
    print(scorer(rows).argsort(0), scorer(rows).squeeze(1).argsort(), scorer(rows).cumsum(0))
    print(scorer(torch.rand(8, 5, 6)).cumsum(1), F.normalize(encoder(rows)))
    print(forecaster(rows).cumsum(1), ranks(scorer(rows)), ranks(encoder(rows)))
