import argparse
import torch
import torch.nn.functional as F
from model import Scorer

parser = argparse.ArgumentParser()
parser.add_argument("--set", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help="override a model attribute")
args = parser.parse_args()
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(96, 6, device=device)
y = X[:, :3].argmax(1)
model = Scorer().to(device)
for name, value in args.set:
    setattr(model, name, float(value))
opt = torch.optim.SGD(model.parameters(), lr=0.3)
for epoch in range(20):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(f"final loss {loss.item():.5f}")
