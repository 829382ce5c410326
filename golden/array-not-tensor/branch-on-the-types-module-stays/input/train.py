import numpy as np
import torch


def with_channel(image):
    if type(image).__module__ == np.__name__:
        return torch.from_numpy(image[None])
    else:
        return image.unsqueeze(0)


print(with_channel(np.zeros((4, 4))))
