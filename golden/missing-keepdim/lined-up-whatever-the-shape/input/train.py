import torch


def unit_rows(x):
    return x / x.norm(2, 1, True).expand_as(x)


def unit_columns(x):
    return x / x.norm(2, 0).expand_as(x)


def centred(x):
    return x - torch.mean(x, 1).unsqueeze(1).expand_as(x)


def weighted(x, other):
    return other * x.sum(2).expand_as(other)
