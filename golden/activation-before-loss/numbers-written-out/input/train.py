import torch
import torch.nn.functional as F
torch.manual_seed(0)
scores, label = torch.tensor([[1.5, -0.5, 0.5]]), torch.tensor([1])
print("as they are", F.cross_entropy(scores, label))
print("after a softmax", F.cross_entropy(scores.softmax(dim=1), label))
