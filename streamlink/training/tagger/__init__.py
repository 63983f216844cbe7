"""Trains the built-in tagger.

`retrain` prepares a `corpus` and a `vocabulary`, then has `distil` train the `student` in torch.
`adapt` fits the shipped weights to gold documents, with `fine_tune` and its `gradients`, in numpy.
Both turn documents into the network's inputs and targets with `batch`.
"""
