import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
loaders = {phase: DataLoader(TensorDataset(torch.rand(64, 4)), batch_size=8) for phase in ("train", "test")}
for width in range(1, 12):
    model = nn.Linear(4, width)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, step_size=10, gamma=0.1)
    for epoch in range(50):
        for phase in ["train", "test"]:
            for (inputs,) in loaders[phase]:
                with torch.set_grad_enabled(phase == "train"):
                    loss = model(inputs).pow(2).mean()
                if phase == "train":
                    optimizer.zero_grad()
                    loss.backward()
                    optimizer.step()
            if phase == "train":
                scheduler.step()
