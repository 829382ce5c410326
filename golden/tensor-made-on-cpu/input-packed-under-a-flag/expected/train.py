import argparse

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--pack", action="store_true")
args = parser.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru, self.fc = nn.GRU(3, 8, batch_first=True), nn.Linear(8, 2)

    def forward(self, x, n):
        h0 = torch.zeros(1, n, 8, device=device)
        _, h = self.gru(x, h0)
        return self.fc(h[-1])

X, y = torch.randn(64, 5, 3), torch.randint(0, 2, (64,))
lengths = torch.randint(2, 6, (64,))
loader = DataLoader(TensorDataset(X, lengths, y), batch_size=16)
model = Net().to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, lb, yb in loader:
        xb, yb = xb.to(device), yb.to(device)
        if args.pack:
            xb = nn.utils.rnn.pack_padded_sequence(xb, lb, batch_first=True, enforce_sorted=False)
        loss = F.cross_entropy(model(xb, len(yb)), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
