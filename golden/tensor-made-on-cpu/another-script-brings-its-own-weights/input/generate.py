import pickle

from train import Sampler

if __name__ == "__main__":
    sampler = Sampler()
    with open("weights.pkl", "rb") as file:
        sampler.weights = pickle.load(file)
    print(sampler.draw())
