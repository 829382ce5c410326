class MinMaxScaler:
    def fit_transform(self, rows):
        return rows / rows.max()
