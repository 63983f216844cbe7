"""Decisions about NIL clusters, and changes of id.

A cluster that is merged, promoted or rejected goes on gathering its own names underneath, and
only carries a mark. So the decision holds against later evidence, and can be undone exactly.
`operations` sets the marks, and `views` shows the clusters as the marks make them. `namesakes`
keeps the other half of a split from being linked to the entity that one half has become.
"""
