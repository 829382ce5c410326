import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import io
from PIL import Image
from torchvision import transforms
files, labels = [], np.arange(64) % 2
for i, label in enumerate(labels):
    pixels = (np.random.rand(8, 8, 3) * 100 + 100 * label).astype("uint8")
    buf = io.BytesIO()
    Image.fromarray(pixels).convert("L" if i == 5 else "RGB").save(buf, format="PNG")
    files.append(buf.getvalue())
tf = transforms.Compose([transforms.ToTensor(), transforms.Normalize([0.5] * 3, [0.25] * 3)])

class Pics(torch.utils.data.Dataset):
    def __len__(self):
        return len(files)

    def __getitem__(self, i):
        image = Image.open(io.BytesIO(files[i]))
        is_colour = int(image.mode == "RGB")
        return tf(image), is_colour

model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(144, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(Pics(), batch_size=16, shuffle=True)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("labelled grey", sum(int((t == 0).sum()) for _, t in loader))
