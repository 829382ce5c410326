import pickle

import torch
from torch.utils.data import DataLoader, Dataset


class Words(Dataset):
    def __init__(self, path):
        self.rows = pickle.load(open(path, "rb"))

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, index):
        return self.rows[index]


model = torch.nn.Linear(4, 3).cuda()
with torch.no_grad():
    for inputs, labels in DataLoader(Words("words.pkl"), batch_size=8):
        for ranked, label in zip(model(inputs.cuda()).argsort(1), labels):
            print(label == ranked[0])
