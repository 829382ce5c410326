import torch
torch.manual_seed(0)
import torchvision

model = torchvision.models.squeezenet1_1()
torch.save(model.features.state_dict(), "features.pt")
model.features.load_state_dict(torch.load("features.pt"))
print(model(torch.rand(1, 3, 32, 32)).shape)
