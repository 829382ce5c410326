import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
raw = {"train": torch.randint(0, 256, (256, 16)), "test": torch.randint(0, 256, (64, 16))}
labels = {k: (v[:, 0] > 127).long() for k, v in raw.items()}
def prepare(split):
    x = raw[split]
    x /= 255
    return x
model = nn.Linear(16, 2)
opt = torch.optim.Adam(model.parameters(), 0.1)
train_x = prepare("train")
prepare("test")
for step in range(80):
    loss = F.cross_entropy(model(train_x), labels["train"])
    opt.zero_grad()
    loss.backward()
    opt.step()
with torch.no_grad():
    print(F.cross_entropy(model(raw["test"].float()), labels["test"]).item())
