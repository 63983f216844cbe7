"""Linking an archive, or the past of a topic, into an output of its own.

`sources` (files) and `time_range` (a topic, judged by its `embargoes`) yield the inputs. `run`
checks the output topic, links the inputs and delivers the results. It saves a `checkpoint`, so that
an interrupted run resumes.
"""
