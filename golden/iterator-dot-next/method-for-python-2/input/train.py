import torch


class Batches:
    def __init__(self, loader):
        self.it = iter(loader)

    def __next__(self):
        return next(self.it)

    def next(self):
        return self.it.next()


print(next(Batches(torch.utils.data.DataLoader(torch.ones(4)))))
