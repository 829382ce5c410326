import torch
from torch.utils.data import DataLoader, IterableDataset


class Rows(IterableDataset):
    def __init__(self):
        self.level = 1

    def __iter__(self):
        while True:
            yield torch.rand(4) * self.level


model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
stream = Rows()
loader = DataLoader(stream, batch_size=8, num_workers=2)
for step in range(100):
    stream.level = step
    rows = next(iter(loader))
    optimizer.zero_grad()
    model(rows).square().mean().backward()
    optimizer.step()
