import torch


def average(totals):
    counts = torch.ones(4)
    for group, total in totals.items():
        totals[group] = total.type(torch.FloatTensor).cuda() / counts[group]
