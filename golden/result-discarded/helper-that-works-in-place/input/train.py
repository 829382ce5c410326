import torch
torch.manual_seed(0)
def normalise(image, low, high):
    image.clamp(min=low, max=high)
    image.sub_(low).div_(high - low)
picture = torch.randn(3, 8, 8)
normalise(picture, -1, 1)
print(picture)
