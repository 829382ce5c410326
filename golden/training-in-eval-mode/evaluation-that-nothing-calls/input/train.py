import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class Trainer:
    def __init__(self):
        self.model = nn.Sequential(nn.Linear(4, 4), nn.BatchNorm1d(4), nn.Linear(4, 2))

    def train(self, loader, epochs):
        optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)
        for _ in range(epochs):
            for inputs, labels in loader:
                optimizer.zero_grad()
                F.cross_entropy(self.model(inputs), labels).backward()
                optimizer.step()
            self.model.eval()
            torch.save(self.model, "model.pt")
            self.model.train()

    def evaluate(self, loader):
        with torch.no_grad():
            self.model.eval()
            for inputs, labels in loader:
                print(F.cross_entropy(self.model(inputs), labels).item())
