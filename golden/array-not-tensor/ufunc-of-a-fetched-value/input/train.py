import numpy as np


def root_of_the_schedule(model):
    return np.sqrt(model.schedule.cpu()).clone().to(model.device)
