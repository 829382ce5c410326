import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

torch.manual_seed(0)
np.random.seed(0)

data = np.random.randn(400, 8)
target = data[:, :3].argmax(1)
data = data * np.array([1, 20, 300, 1, 1, 1, 1, 1]) + 50
X_train, X_test, y_train, y_test = train_test_split(data, target, random_state=0)
scaler = StandardScaler()
X = torch.tensor(scaler.fit_transform(X_train), dtype=torch.float32)
X_test_t = torch.tensor(scaler.transform(X_test), dtype=torch.float32)
y = torch.tensor(y_train)
print("train", X.shape, "test", X_test_t.shape)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(5):
    model.train()
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
model.eval()
with torch.no_grad():
    pred = model(X_test).argmax(1).numpy()
print("test accuracy", (pred == y_test).mean())
