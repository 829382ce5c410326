import pandas as pd
from pytorch_lightning.loggers import LightningLoggerBase

table = pd.DataFrame({"f1": [0.5]}) \
    .applymap(lambda score: f"{score:.2f}") \
    .rename(columns=str.upper)
loggers: list[LightningLoggerBase] = []
