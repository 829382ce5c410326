import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
from PIL import Image
from torchvision import transforms as T
train_tf = T.Compose([T.Resize(8), T.Normalize([0.5] * 3, [0.25] * 3), T.ToTensor(), T.RandomErasing(0.1)])
view_tf = T.Compose([train_tf.transforms[0], train_tf.transforms[2]])
test_tf = T.Compose(train_tf.transforms[:-1])
class Pics(Dataset):
    def __init__(self, tf):
        self.tf = tf
        self.y = np.random.randint(0, 2, 128)
        self.x = [Image.fromarray(np.random.randint(20 + 80 * c, 160 + 80 * c, (8, 8, 3), dtype=np.uint8)) for c in self.y]

    def __len__(self):
        return 128

    def __getitem__(self, i):
        return self.tf(self.x[i]), self.y[i]

loader = DataLoader(Pics(train_tf), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Flatten(), nn.Linear(192, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(5):
    for x, y in loader:
        loss = F.cross_entropy(model(x), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(epoch, round(loss.item(), 4))
print(Pics(view_tf)[0][0].min(), Pics(test_tf)[0][0].min())
