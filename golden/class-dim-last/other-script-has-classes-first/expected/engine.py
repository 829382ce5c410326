import torch.nn.functional as F


def fit(model, rows, tags):
    F.cross_entropy(model(rows).transpose(1, 2), tags).backward()
