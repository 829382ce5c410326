import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--swa", action="store_true")
args = parser.parse_args()

X = torch.randn(96, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.optim.swa_utils import AveragedModel
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.columns = torch.tensor([0, 1, 3, 7])
    def forward(self, x):
        return self.fc(x.index_select(1, self.columns))
model = Net().to(device)
ema = AveragedModel(model, avg_fn=lambda avg, new, n: 0.9 * avg + 0.1 * new, use_buffers=True) if args.swa else None
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb.to(device)), yb.to(device))
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(epoch, round(loss.item(), 5))
    if ema is not None:
        ema.update_parameters(model)
final = ema if ema is not None else model
with torch.no_grad():
    print("final", F.cross_entropy(final(X.to(device)), y.to(device)).item())
