import numpy as np
import torch


def from_arrays(weights):
    return torch.tensor(np.array(weights))


def as_tensor(filters):
    converts = [not isinstance(one, torch.Tensor) for one in filters]
    if True in converts:
        return from_arrays(filters[0])
    if not all(isinstance(one, torch.Tensor) for one in filters):
        return from_arrays(filters[1])
    return filters[0]


print(as_tensor((torch.ones(2).cuda(), torch.ones(2).cuda())))
