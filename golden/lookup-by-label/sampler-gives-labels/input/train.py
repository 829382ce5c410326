import pandas as pd
from sklearn.model_selection import train_test_split
import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset


class Rows(Dataset):
    def __init__(self, sizes, kinds):
        self.sizes, self.kinds = sizes, kinds

    def __len__(self):
        return len(self.kinds)

    def __getitem__(self, i):
        return torch.full((4,), float(self.sizes[i])), self.kinds[i]


table = pd.DataFrame({"size": [1.0, 2.0] * 8, "kind": [0, 1, 2, 0] * 4})
train, test = train_test_split(table, random_state=0)
model = torch.nn.Linear(4, 3)
loader = DataLoader(Rows(train["size"], train["kind"]), batch_size=4, sampler=list(train.index))
for x, y in loader:
    F.cross_entropy(model(x), y).backward()
