"""The questions that the database answers.

Each reads counts by day or by story, or a bounded number of articles, however large the archive.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from sqlalchemy import Connection

from streamlink.database import answers
from streamlink.database.columns import stored_id
from streamlink.database.connection import Database
from streamlink.database.migrations import require_current
from streamlink.database.queries import articles, entities, search, stories, trending
from streamlink.database.queries.scope import ALL_TIME, Period, Scope, current_id


class Queries:
    """Each call blocks, and raises Unavailable while the database is down.

    An entity may be given by its id, by an id that it had, or by one of the user's own.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def search(self, q: str, limit: int = 20, meaning: str | None = None) -> answers.SearchResults:
        """`meaning` is the id that `q` usually stands for, as "US" does for the United States."""
        with self._reading() as connection:
            return answers.SearchResults(search.by_name(connection, q, limit, meaning))

    def entity(self, id: str, period: Period = ALL_TIME) -> answers.EntityDetails | None:
        with self._reading() as connection:
            return entities.details(connection, current_id(connection, id), period)

    def articles(
        self,
        entity: str | None = None,
        story: str | None = None,
        period: Period = ALL_TIME,
        limit: int = 20,
        cursor: str | None = None,
    ) -> answers.ArticlePage:
        """Raises BadCursor."""
        with self._reading() as connection:
            scope = Scope(
                entity and current_id(connection, entity), story and stored_id(story), period
            )
            return articles.page(connection, scope, limit, cursor)

    def article(self, id: str) -> answers.ArticleDetails | None:
        with self._reading() as connection:
            return articles.details(connection, stored_id(id))

    def trending(self, days: int = 1, limit: int = 20) -> answers.Trending:
        with self._reading() as connection:
            return trending.bursts(connection, days, limit, datetime.now(UTC))

    def stories(
        self,
        period: Period = ALL_TIME,
        min_articles: int = 1,
        sort: stories.Sort = "latest",
        limit: int = 20,
        cursor: str | None = None,
    ) -> answers.StoryPage:
        """Raises BadCursor."""
        with self._reading() as connection:
            if sort == "size" and period.since is None:
                period = trending.last_week(connection, period, datetime.now(UTC))
            return stories.page(connection, period, min_articles, sort, limit, cursor)

    def story(self, id: str) -> answers.StoryDetails | None:
        with self._reading() as connection:
            return stories.details(connection, stored_id(id))

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._database.reading() as connection:
            require_current(self._database, connection)
            yield connection
