import tensorflow as tf

from pictures import datasets

batches = iter(datasets.load("train").skip(2))
print(tf.shape(batches.next()))
