import torch
from torch.utils.data import DataLoader, IterableDataset


class Rows(IterableDataset):
    def __iter__(self):
        self.served = 0
        while True:
            self.served += 1
            yield torch.rand(4)


model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(Rows(), batch_size=8, num_workers=2)
for step in range(100):
    rows = next(iter(loader))
    optimizer.zero_grad()
    model(rows).square().mean().backward()
    optimizer.step()
