import torch
torch.manual_seed(0)
import torchvision
model = torchvision.models.efficientnet_b0()
model.features.state_dict(torch.load("features.pt"))
