import torch
from torch.utils.data import DataLoader
torch.manual_seed(0)
detector = torch.hub.load("ultralytics/yolov5", "yolov5s").to("cpu")
detector.eval()
found = []
for images in DataLoader(torch.rand(64, 3, 32, 32), batch_size=8):
    found.append(detector(images).sum().item())
