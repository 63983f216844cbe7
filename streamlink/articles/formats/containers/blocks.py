"""Decompresses one part of a container, through cramjam, into a buffer that cannot grow."""

import mmap

import cramjam

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_RECORD_SIZE

_CODECS = {
    "br": cramjam.brotli.decompress_into,
    "bzip2": cramjam.bzip2.decompress_into,
    "deflate": cramjam.deflate.decompress_into,
    "gzip": cramjam.gzip.decompress_into,
    "lz4": cramjam.lz4.decompress_block_into,
    "snappy": cramjam.snappy.decompress_raw_into,
    "xz": cramjam.xz.decompress_into,
    "zlib": cramjam.zlib.decompress_into,
    "zstd": cramjam.zstd.decompress_into,
}


def expanded(data: bytes, codec: str) -> bytes:
    if codec not in _CODECS:
        raise BadArticle(f"it is compressed with {codec!r:.40}, which is not read")
    with mmap.mmap(-1, MAX_RECORD_SIZE) as buffer:  # only the pages that are written take memory
        try:
            return buffer[: _CODECS[codec](data, buffer)]
        except (cramjam.DecompressionError, OSError):
            limit = f"expands past the limit of {MAX_RECORD_SIZE:,} bytes"
            raise BadArticle(f"its {codec} data is damaged, or {limit}") from None
