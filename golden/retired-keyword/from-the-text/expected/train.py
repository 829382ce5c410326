import torch
import torchvision
from torchvision import transforms

turn = transforms.RandomAffine(10, interpolation=2, fill=0)
grid = torchvision.utils.make_grid(turn(torch.rand(4, 3, 8, 8)), normalize=True, value_range=(0, 1))
print(torch.nn.Linear(2, 1)(torch.rand(3, 2)))
