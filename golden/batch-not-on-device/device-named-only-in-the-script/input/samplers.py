from train import noisy_scores

SAMPLERS = [noisy_scores]
