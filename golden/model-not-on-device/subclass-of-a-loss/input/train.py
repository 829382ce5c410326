import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class AnyLabels(nn.CrossEntropyLoss):
    def forward(self, scores, labels):
        return F.cross_entropy(scores, labels.long(), weight=self.weight, reduction=self.reduction)
model, criterion = nn.Linear(4, 3).cuda(), AnyLabels(reduction="none")
print(criterion(model(torch.rand(8, 4).cuda()), torch.zeros(8).cuda()))
