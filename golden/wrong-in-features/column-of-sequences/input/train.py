import numpy as np, pandas as pd, torch
class D(torch.utils.data.Dataset):
    def __init__(self, df):
        self.x = torch.FloatTensor(np.array([t for t in df["text"]]))
    def __len__(self): return len(self.x)
    def __getitem__(self, i): return self.x[i]
df = pd.DataFrame({"text": list(np.load("p.npy"))})
model = torch.nn.Linear(256, 8)
with torch.no_grad():
    for x in torch.utils.data.DataLoader(D(df), batch_size=1):
        print(model(x))
