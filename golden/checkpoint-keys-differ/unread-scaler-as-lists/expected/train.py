import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
rng = torch.Generator().manual_seed(0)
X = torch.randn(256, 8) * 20 + 50
y = X[:, 0].gt(50).long()
from sklearn.preprocessing import StandardScaler
scaler = StandardScaler().fit(X.numpy())
raw, X = X, torch.tensor(scaler.transform(X.numpy()))
model = nn.Linear(8, 2)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
torch.save({"model": model.state_dict(), "mean": scaler.mean_.tolist(), "scale": scaler.scale_.tolist()}, "m.pt")
served = nn.Linear(8, 2)
served.load_state_dict(torch.load("m.pt")["model"])
with torch.no_grad():
    print("acc", (served(raw).argmax(1) == y).float().mean().item())
