import torch


def hold(rates, scale):
    held = torch.abs(rates).clip(0.01, scale).clone()
    held.require_grad = False
    return held
