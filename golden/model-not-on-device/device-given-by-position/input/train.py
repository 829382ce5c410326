import torch
from torch import nn
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Layer(nn.Linear):
    def __init__(self, a, b, bias, device):
        super().__init__(a, b, bias, device)
    def run(self, x):
        return self.forward(x)
layer = Layer(4, 2, True, device)
layer.run(torch.rand(3, 4).to(device))
