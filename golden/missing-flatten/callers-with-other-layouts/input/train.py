import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

labels = np.random.randint(0, 3, 300)
images = np.random.rand(300, 6, 6, 3).astype("float32")
images[np.arange(300), :, :, labels] += 0.5
X_train = torch.from_numpy(images[:200]).permute(0, 3, 1, 2)
X_test = torch.from_numpy(images[200:])
y_train, y_test = torch.from_numpy(labels[:200]), torch.from_numpy(labels[200:])

class MLP(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(108, 32)
        self.fc2 = nn.Linear(32, 3)

    def forward(self, x):
        return self.fc2(F.relu(self.fc1(x)))

model = MLP()
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(60):
    optimizer.zero_grad()
    loss = F.cross_entropy(model(X_train), y_train)
    loss.backward()
    optimizer.step()
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
