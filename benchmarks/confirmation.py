"""Whether right repairs of mid-sized models are confirmed: python benchmarks/confirmation.py [DEVICE]

Each program has one fault with a plain repair. They are large enough for a real GPU to choose among its kernels, which
the benchmark's other programs are not.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torchmend

PRELUDE = """\
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
import torchvision
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
torch.backends.cudnn.benchmark = True
device = torch.device("cuda")
"""
CNN = """\
model = nn.Sequential(
    nn.Conv2d({}, 32, 3), nn.BatchNorm2d(32), nn.ReLU(), nn.Conv2d(32, 64, 3), nn.ReLU(), nn.MaxPool2d(2),
    nn.Dropout(0.25), nn.Flatten(), nn.Linear(64 * 12 * 12, 10),
).to(device)
"""
RESNET = "model = torchvision.models.resnet18(num_classes=10).to(device)\n"
UNET = """\
class UNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Conv2d(3, 32, 3, padding=1), nn.Conv2d(32, 64, 3, padding=1)
        self.up, self.out = {}, nn.Conv2d(96, 10, 1)
    def forward(self, x):
        x = self.first(x).relu()
        return self.out(torch.cat([x, self.up(self.second(F.max_pool2d(x, 2)).relu())], 1))
model = UNet().to(device)
"""
READER = """\
class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.body, self.out = nn.Embedding(500, 64), {}, nn.Linear(64, 10)
    def forward(self, x):
        return self.out(self.body(self.embed(x)){}.mean(1))
model = Reader().to(device)
"""
GRAPH = """\
class Graph(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.out = nn.Linear(32, 64), nn.Linear(64, 10)
        self.register_buffer("edges", torch.randint(0, 64, (2, 4000)))
    def forward(self, x):
        x = self.first(x).relu()
        return self.out(x + 0.05 * torch.zeros_like(x).index_add(0, self.edges[1], x[self.edges[0]]))
model = Graph().to(device)
"""
EVALUATION = """\
model.eval()
correct = 0
for x, y in loader:
    correct += (model(x.to(device)).argmax(1).cpu() == y).sum().item()
print(correct)
"""
LABELS, MASKS = "torch.randint(0, 10, (1024,))", "torch.randint(0, 10, (256, 64, 64))"
LOADER = "loader = DataLoader(TensorDataset(X, Y), batch_size=64, shuffle=True)\n"


def program(model, inputs, labels=LABELS, *, moves=True, rebuilds=False):
    return (
        f"{PRELUDE}X = {inputs}\nY = {labels}\n{model}optimizer = torch.optim.Adam(model.parameters(), 1e-3)\n"
        + (f"for epoch in range(3):\n    {LOADER}" if rebuilds else f"{LOADER}for epoch in range(3):\n")
        + "    for x, y in loader:\n"
        + "        x, y = x.to(device), y.to(device)\n" * moves
        + "        loss = F.cross_entropy(model(x), y)\n"
        + "        optimizer.zero_grad()\n        loss.backward()\n        optimizer.step()\n"
    )


LSTM = READER.format("nn.LSTM(64, 64, 2, batch_first=True, dropout=0.2)", "[0]")
ATTENTION = READER.format("nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)", "")
TRANSPOSED = UNET.format("nn.ConvTranspose2d(64, 64, 2, 2)")
BILINEAR = UNET.format('nn.Upsample(scale_factor=2, mode="bilinear")')
PROGRAMS = {
    "CNN, batch on the CPU": program(CNN.format(1), "torch.rand(1024, 1, 28, 28)", moves=False),
    "CNN, loader rebuilt": program(CNN.format(1), "torch.rand(1024, 1, 28, 28)", rebuilds=True),
    "CNN, no channel dim": program(CNN.format(1), "torch.rand(1024, 28, 28)"),
    "CNN, channels last": program(CNN.format(3), "torch.rand(1024, 28, 28, 3)"),
    "CNN, evaluation with gradients": program(CNN.format(3), "torch.rand(1024, 3, 28, 28)") + EVALUATION,
    "ResNet, float64": program(RESNET, "torch.from_numpy(np.random.rand(1024, 3, 32, 32))"),
    "ResNet, channels last": program(RESNET, "torch.rand(1024, 32, 32, 3)"),
    "U-Net, channels last": program(TRANSPOSED, "torch.rand(256, 64, 64, 3)", MASKS),
    "U-Net, batch on the CPU": program(BILINEAR, "torch.rand(256, 3, 64, 64)", MASKS, moves=False),
    "LSTM, int32 labels": program(LSTM, "torch.randint(0, 500, (1024, 60))", f"{LABELS}.int()"),
    "attention, loader rebuilt": program(ATTENTION, "torch.randint(0, 500, (1024, 200))", rebuilds=True),
    "graph, batch on the CPU": program(GRAPH, "torch.rand(1024, 32)", moves=False),
}


def verdict(text, device):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "train.py"
        script.write_text(text)
        findings = torchmend.fix(script, device=device, undo=False).findings
    if not findings or not all(finding.fixed for finding in findings):
        return "not repaired"
    return "confirmed" if all(finding.confirmed for finding in findings) else "unconfirmed"


def main(device="auto"):
    with ProcessPoolExecutor(4) as pool:
        verdicts = list(pool.map(verdict, PROGRAMS.values(), [device] * len(PROGRAMS)))
    for name, said in zip(PROGRAMS, verdicts, strict=True):
        print(f"{said:<13} {name}")
    print(f"{verdicts.count('confirmed')} of {len(verdicts)} confirmed")
    return verdicts.count("confirmed") < len(verdicts)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
