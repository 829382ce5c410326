import torch


def causal_bias(query, mask, device):
    bias = torch.zeros(4, 4, dtype=query.dtype, device=device)
    bias.to(query.dtype)
    if mask is not None:
        bias += mask
    return bias
