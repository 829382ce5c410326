import torch, numpy as np
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randn(64, 4)
y = (X[:, 0] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=8)
model = nn.Linear(4, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.1)


def first_step(with_scores):
    losses = []
    for x, t in loader:
        scores = model(x)
        loss = F.cross_entropy(scores, t)
        opt.zero_grad()
        loss.backward()
        opt.step()
        losses.append(loss)
        if with_scores:
            return len(losses), scores.tolist()
        else:
            return len(losses), None


print(first_step(np.random.rand() < 0.5))
