"""The default ranker's features. `table` names and describes every one.

`batch_arrays` lays out a batch for the kernels. `mention` computes what a group's candidates
share, with the help of `neighbours`. `candidate` computes the other local features, and `relations`
those that need the local scores. `topics` has the word vectors' arithmetic.
"""
