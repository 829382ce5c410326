import torch

METRICS = {}


def register(fn):
    METRICS[fn.__name__] = fn
    return fn


@register
def acc(model, x, y):
    return (model(x).argmax(1) == y).float().mean().item()


@register
def sensitivity(model, x, y):
    x = x.clone().requires_grad_()
    (g,) = torch.autograd.grad(model(x).max(1).values.sum(), x)
    return g.norm(dim=1).mean().item()
