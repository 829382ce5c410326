import torch


def unit_rows(x):
    length = torch.norm(x, p=2, dim=1) + 1e-10
    return x / length.expand_as(x)
