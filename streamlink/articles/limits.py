"""The stated limits. Each is far above real news, and input past one is refused."""

from streamlink.text.json_records import MAX_RECORD_SIZE, TOO_LARGE

__all__ = ["MAX_RECORD_SIZE", "TOO_LARGE"]  # shared with the readers of JSON and tables

MAX_TEXT_LENGTH = 1_000_000  # characters of one article's text
MAX_TITLE_LENGTH = 10_000
MAX_ID_LENGTH = 4_096
MAX_REVISION_LENGTH = 200
MAX_MENTIONS = 20_000  # in one article, given as spans or found by the Linker
MAX_SPAN_CHARACTERS = 4_000_000  # of all the spans of one article, which may overlap
MAX_MESSAGE_ITEMS = 10_000  # articles in one Kafka record or HTTP request
MAX_META_BYTES = 2_000_000  # of `meta` as JSON, and of the kept fields
MAX_NESTING = 64  # levels of `meta`, and of the kept fields
MAX_HTML_NESTING = 1_000

# A compressed file may be of any size, but past the first bytes it may only expand so far.
FREELY_EXPANDED_BYTES = 128_000_000
MAX_EXPANSION = 500
