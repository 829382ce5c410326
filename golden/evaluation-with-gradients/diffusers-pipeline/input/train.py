import torch
from torch.utils.data import DataLoader
torch.manual_seed(0)
from diffusers import DiffusionPipeline
pipeline = DiffusionPipeline.from_pretrained("weights")
pipeline = pipeline.to("cuda")
pipeline.unet.eval()
for prompts in DataLoader(["a cat", "a dog"] * 50, batch_size=4):
    pipeline(prompts).images[0].save("out.png")
