"""Fitting the default ranker.

Training `examples` come from gold documents, or from a KB's own links (`wiki_examples`), which
`augmentation` rewrites as news and `held_out` hides from the KB that scores them.
`invented` adds what Wikipedia never links, from templates.

`fit` trains both networks on them by `descent`. It is called by `fit_gold` for `streamlink train`,
by `fit_kb` for `streamlink kb build`, and by `__main__` for the shipped model. `fit_gold` divides
its documents into `story_folds`, and has `fit_corrections` mend what the networks still miss.
The shipped model also gets a network for listed names, from `fit_listed` and `made_up_lists`.
"""
