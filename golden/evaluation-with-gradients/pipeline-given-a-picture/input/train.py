import torch
from depth_tools import DepthEstimator
from PIL import Image
from torch.utils.data import DataLoader
from torchvision import transforms

estimator = DepthEstimator.from_pretrained("depth")
estimator.to("cuda")
depths = []
for frame in DataLoader(torch.randint(255, (8, 32, 32), dtype=torch.uint8), batch_size=None):
    depth = estimator(Image.fromarray(frame.numpy()))[0]
    depths.append(transforms.ToTensor()(depth))
print(torch.stack(depths).mean())
