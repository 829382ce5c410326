import torch
from torchvision.models import squeezenet1_1
from torchvision.models.feature_extraction import create_feature_extractor

model = squeezenet1_1().cuda()
extractor = create_feature_extractor(model, return_nodes=["features"])
print(extractor(torch.rand(1, 3, 32, 32).cuda()))
