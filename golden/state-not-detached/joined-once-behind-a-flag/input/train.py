import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Classifier(nn.Module):
    def __init__(self, earlier):
        super().__init__()
        self.earlier, self.is_joined = earlier, False
        self.weights = torch.rand(4, 2, requires_grad=True)

    def forward(self, x):
        if self.earlier is not None and self.is_joined == False:
            self.weights = torch.cat((self.earlier, self.weights), dim=-1)
            self.is_joined = True
        return x @ self.weights


def train(model, optimizer, loader):
    for inputs, labels in loader:
        optimizer.zero_grad()
        F.cross_entropy(model(inputs), labels).backward()
        optimizer.step()


model = Classifier(torch.rand(4, 2))
loader = DataLoader(TensorDataset(torch.rand(16, 4), torch.randint(4, (16,))), batch_size=4)
train(model, torch.optim.SGD([model.weights], lr=0.1), loader)
