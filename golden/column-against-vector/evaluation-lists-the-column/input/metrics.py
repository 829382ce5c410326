import numpy as np

def accuracy(scores, truth):
    return np.mean(np.round(scores) == np.array(truth))
