import numpy as np
import torch
from sklearn.preprocessing import StandardScaler
from torch import nn


def scaled(train, other):
    scaler = StandardScaler()
    return torch.tensor(scaler.fit_transform(train)).float(), torch.tensor(scaler.transform(other)).float()


train_rows, valid_rows, test_rows = np.random.rand(32, 4), np.random.rand(8, 4), np.random.rand(8, 4)
inputs, _ = scaled(train_rows, valid_rows)
model = nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    model(inputs).pow(2).mean().backward()
    optimizer.step()
with torch.no_grad():
    print(model(scaled(train_rows, test_rows)[1]))
