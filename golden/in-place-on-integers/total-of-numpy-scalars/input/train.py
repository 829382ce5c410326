import numpy as np


def accuracy(truth, matches, size):
    counts = np.zeros((size, size), dtype=int)
    hits = 0
    for label in set(truth):
        hits += counts[matches[label], label]
    hits /= len(truth)
    return hits
