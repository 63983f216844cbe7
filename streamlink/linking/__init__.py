"""From articles to linked articles. Start reading at `linker`.

1. `linker` takes articles in `batches`, and may spread the first pass over processes (`parallel`).
2. `engine` runs the first pass, which needs no memory. `coreference` finds the mentions and groups
   them, and a ranker (`ranking`, or one of the `papers`) returns `decisions`, one for each group.
   The default ranker scores `candidates` by their `features`. `aboutness` rates each entity's
   salience, and describes the article's event.
3. The memory gives each article its story, and `engine` runs the second pass with it.
4. The memory clusters what stays NIL, and `output` writes the record.
   If the text has HTML `escapes`, it was read without them, and the offsets are moved back.

`schemas` describes the records, and `spacy_component` puts the linker in a spaCy pipeline.
"""
