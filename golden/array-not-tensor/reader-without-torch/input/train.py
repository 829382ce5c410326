import numpy as np


def read_depth(path, side):
    return np.fromfile(path, dtype=np.float32).reshape(side, side).unsqueeze(2)
