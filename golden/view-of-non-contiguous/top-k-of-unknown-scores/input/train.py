def accuracy(output, target):
    _, ranked = output.topk(5, 1, True, True)
    ranked = ranked.t()
    hits = ranked.eq(target.view(1, -1).expand_as(ranked))
    return hits[:1].view(-1).sum(), hits[:5].view(-1).sum()
