import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)


class Layer(nn.TransformerEncoderLayer):
    """Keeps its attention map for the report."""

    def _sa_block(self, x, attn_mask, key_padding_mask, is_causal=False):
        out, weights = self.self_attn(x, x, x, need_weights=True)
        self.attention = weights.detach()
        return self.dropout1(out)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = Layer(8, 2, 16, dropout=0.0, batch_first=True)
        self.head = nn.Linear(8, 2)

    def forward(self, x):
        return self.head(self.layer(x).mean(1))


X = torch.randn(96, 5, 8)
y = (X[:, :, 0].sum(1) > 0).long()
train_loader = DataLoader(TensorDataset(X[:64], y[:64]), batch_size=16, shuffle=True)
val_loader = DataLoader(TensorDataset(X[64:], y[64:]), batch_size=16)
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(3):
    model.train()
    for xb, yb in train_loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
model.eval()
correct, maps = 0, []
for xb, yb in val_loader:
    correct += (model(xb).argmax(1) == yb).sum().item()
    maps.append(model.layer.attention)
maps = torch.cat(maps)
torch.save(maps, "val_attention.pt")
print("correct", correct, "most attended token", maps.mean(1).argmax(1).tolist())
