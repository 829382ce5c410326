import torch, numpy as np
torch.manual_seed(0)
def weights(count, decay):
    found = []
    weight = 1
    for _ in range(count):
        found.append(weight)
        weight *= decay
    found = np.array(found)
    found /= found.sum()
    return found
