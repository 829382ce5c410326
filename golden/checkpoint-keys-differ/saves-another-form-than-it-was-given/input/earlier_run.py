import torch


def write_bundle(model):
    vars(torch)["save"]({"model": model.state_dict(), "epoch": 3}, "last.pt")
