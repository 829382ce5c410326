import torch
from torchvision.models.detection.transform import GeneralizedRCNNTransform


class Detector(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.head = torch.nn.Linear(4, 2)
        self.resize = GeneralizedRCNNTransform(8, 8, [0.0] * 3, [1.0] * 3)

    def forward(self, rows, targets):
        _, targets = self.resize(torch.zeros(1, 3, 8, 8), targets)
        return self.head(rows), targets


Detector().cuda()(torch.rand(2, 4).cuda(), None)
