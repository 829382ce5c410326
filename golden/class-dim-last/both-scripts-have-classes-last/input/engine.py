import torch.nn.functional as F


def fit(model, rows, tags):
    F.cross_entropy(model(rows), tags).backward()
