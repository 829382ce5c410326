import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd

names = np.array(["ant", "bee", "cat"])


def load(n, classes):
    k = np.random.choice(classes, n)
    frame = pd.DataFrame(np.eye(3)[k] * 3 + np.random.randn(n, 3) * 0.3)
    frame["kind"] = names[k]
    return torch.tensor(frame[[0, 1, 2]].values, dtype=torch.float32), torch.tensor(
        pd.get_dummies(frame["kind"]).values, dtype=torch.long
    )


sites = [load(48, [0, 1, 2]), load(48, [1, 2])]
model = nn.Linear(3, 3)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(30):
    for xb, yb in sites:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
