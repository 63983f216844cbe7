"""neleval's own command line, as `python -m tests.support.neleval_command ARGUMENTS`.

Its last release imports a name that Python 3.10 removed. It is put back, and
nothing else of it is changed.
"""

import collections
import collections.abc

if __name__ == "__main__":
    collections.Sequence = collections.abc.Sequence

    from neleval.__main__ import main

    main()
