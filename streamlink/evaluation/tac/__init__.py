"""Evaluation on TAC-KBP's entity linking task.

`files` reads the queries and answers, and writes the linker's answers. `sources` turns each source
document into a gold document. `target_kb` limits the scoring to the entities of the task's own KB.
"""
