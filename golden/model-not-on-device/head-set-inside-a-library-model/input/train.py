import torch
from torchvision.models.detection import fasterrcnn_resnet50_fpn
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = fasterrcnn_resnet50_fpn(weights=None, weights_backbone=None, min_size=32)
model.roi_heads.box_predictor = FastRCNNPredictor(1024, 5)
model.eval()
with torch.no_grad():
    print(model([torch.rand(3, 32, 32).to(device)]))
