import torch


def pick(states, ids):
    _, positions = (ids == torch.tensor(103)).nonzero(as_tuple=True)
    return torch.vstack([torch.index_select(row, 0, torch.tensor(at)) for row, at in zip(states, positions)])


def joined(states, ids):
    return torch.cat([torch.zeros(1, 8, device="cuda"), pick(states, ids)])
