import torch
from transformers import ViTConfig, ViTForImageClassification

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
config = ViTConfig(image_size=16, hidden_size=12, num_hidden_layers=1, intermediate_size=8, num_labels=4)
model = ViTForImageClassification(config).to(device)
images = torch.rand(2, 3, 16, 16)
model(pixel_values=images.to(device), labels=torch.tensor([0, 3])).loss.backward()
