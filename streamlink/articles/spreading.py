"""Has other processes make the records that are slow to make, such as those of web pages."""

from collections import deque
from collections.abc import Iterable, Iterator

from streamlink.articles.formats.document import Item
from streamlink.articles.reader import ReadItem
from streamlink.values.processes import process_pool

_DONE_HERE = 20  # so that a few pages do not wait for processes to start
_AHEAD_PER_JOB = 4


def spread(items: Iterable[ReadItem], jobs: int) -> Iterator[ReadItem]:
    """The same items in order. A slow item's function runs in a pool, and its caller waits."""
    if jobs <= 1:
        yield from items
        return
    pending: deque[ReadItem] = deque()
    slow = 0
    with process_pool(jobs) as pool:
        for each in items:
            where, content = each.item
            slow += callable(content)
            ahead = 0
            if callable(content) and slow > _DONE_HERE:
                each = ReadItem(Item(where, pool.submit(content).result), each.format)
                ahead = jobs * _AHEAD_PER_JOB
            pending.append(each)
            while len(pending) > ahead:
                yield pending.popleft()
        yield from pending
