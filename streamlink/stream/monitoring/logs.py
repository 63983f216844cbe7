"""Logs as JSON lines on stderr."""

import logging
from datetime import UTC, datetime

import orjson
from aiokafka.errors import KafkaError

_QUIET_SECONDS = 10
_PERSISTS_SECONDS = 2


def log_as_json(level: str) -> None:
    """Give a line's own fields as `extra={"fields": {...}}`."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    handler.addFilter(lambda record: not _is_copy_of_kafka_error(record))
    handler.addFilter(_Repeats())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Only our own level is lowered: aiokafka's debug lines hold records and SASL exchanges.
    logging.getLogger("streamlink").setLevel(level.upper())


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # aiokafka logs as errors what it goes on to retry; what it gives up on, it raises.
        level = "warning" if _is_aiokafkas(record) else record.levelname.lower()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": level,
            "logger": record.name,
            "message": _encodable(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = _encodable(self.formatException(record.exc_info))
        return orjson.dumps(line).decode()


class _Repeats(logging.Filter):
    """In an outage every retry logs, so a line without fields passes once in ten seconds.

    aiokafka's lines pass only once they persist: a new topic or a rebalance causes a few.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last_seen: dict[tuple[str, int], float] = {}
        self._quiet_until: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if hasattr(record, "fields"):
            return True
        place, now = (record.pathname, record.lineno), record.created
        if _is_aiokafkas(record) and now > self._last_seen.get(place, 0) + _PERSISTS_SECONDS:
            self._quiet_until[place] = now + _PERSISTS_SECONDS
        self._last_seen[place] = now
        if now < self._quiet_until.get(place, 0):
            return False
        self._quiet_until[place] = now + _QUIET_SECONDS
        return True


def _is_copy_of_kafka_error(record: logging.LogRecord) -> bool:
    """A failed producer, such as a fenced one, raises its error to the caller. It also sets that
    error on private futures that nobody awaits, and asyncio logs each with a traceback.
    """
    error = record.exc_info and record.exc_info[1]
    unretrieved = str(record.msg).startswith("Future exception was never retrieved")
    return unretrieved and isinstance(error, KafkaError)


def _is_aiokafkas(record: logging.LogRecord) -> bool:
    return record.name.startswith("aiokafka")


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
