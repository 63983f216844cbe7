"""An editor's decisions, for the command line and any other front end.

A `desk.Desk` checks each decision, writes it to the log of edits, and says what it changed. The
clusters are in one of the `places`: a state folder or a running group. `gold` turns decisions into
training data.
"""

from streamlink.editing.desk import Desk
from streamlink.editing.places import RunningGroup, StateFolder

__all__ = ["Desk", "RunningGroup", "StateFolder"]
