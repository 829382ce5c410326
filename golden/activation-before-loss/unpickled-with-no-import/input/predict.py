import torch

model = torch.load("model.pt", weights_only=False)
print(model(torch.rand(8, 4)).max(1).values > 0.9)
