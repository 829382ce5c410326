import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F

parser = argparse.ArgumentParser()
parser.add_argument("--position", default="none")
args = parser.parse_args()
torch.manual_seed(0)


def causal(n):
    return torch.ones(n, n, dtype=torch.uint8).triu(1)


def alibi(n):
    pos = torch.arange(n)
    return (-0.5 * (pos[:, None] - pos)).masked_fill(pos[:, None] < pos, float("-inf"))


MASKS = {"none": causal, "alibi": alibi}


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.attn = nn.MultiheadAttention(8, 2, batch_first=True)
        self.head = nn.Linear(8, 1)

    def forward(self, x, mask):
        h, _ = self.attn(x, x, x, attn_mask=mask)
        return self.head(h).squeeze(-1)


X = torch.randn(32, 6, 8)
y = X[:, :, 0].cumsum(1)
mask = MASKS[args.position](6)
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=2e-2)
for step in range(30):
    loss = F.mse_loss(model(X, mask), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(f"final loss {loss.item():.5f}")
