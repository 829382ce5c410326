import argparse, torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
def mlp(sizes, activation):
    layers = []
    for before, after in zip(sizes, sizes[1:]):
        layers += [nn.Linear(before, after), activation]
    return nn.Sequential(*layers)
parser = argparse.ArgumentParser()
parser.add_argument("--sizes", type=int, nargs="+", default=[4, 16, 3])
model = mlp(parser.parse_args().sizes, nn.ReLU())
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    optimizer.zero_grad()
    F.cross_entropy(model(torch.rand(8, 4)), torch.randint(0, 3, (8,))).backward()
    optimizer.step()
