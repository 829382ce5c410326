import pandas as pd
from pytorch_lightning.loggers import Logger

table = pd.DataFrame({"f1": [0.5]}) \
    .map(lambda score: f"{score:.2f}") \
    .rename(columns=str.upper)
loggers: list[Logger] = []
