import pandas as pd
from train import fit
for lr in (0.1, 0.01):
    table = pd.DataFrame([{k: v for k, v in row.items()} for row in fit(lr)], dtype=object)
    print(lr, table["loss"].map(lambda t: t.item()).min())
