import torch, torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from attacks import Attack
model = nn.Linear(4, 2)
loader = DataLoader(TensorDataset(torch.randn(64, 4), torch.randint(0, 2, (64,))), batch_size=8)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for x, y in loader:
    optimizer.zero_grad()
    F.cross_entropy(model(x), y).backward()
    optimizer.step()
model.eval()
correct = 0
for x, y in loader:
    attack = Attack(lambda batch: model(batch * 2), eps=0.1)
    perturbed = attack.run(x, y)
    correct += (model(perturbed).argmax(1) == y).sum().item()
print(correct)
del model
