import numpy as np
import torch


def cluster(x, with_errors=False):
    centres, errors = x[x[:, 0] > 0], [1.0, 0.5]
    return centres if not with_errors else (centres, errors)


centres, errors = cluster(torch.randn(8, 2).cuda())
print(np.array(errors))
