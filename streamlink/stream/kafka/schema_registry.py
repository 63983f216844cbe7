"""A caching client of Confluent's Schema Registry, or of one with the same API."""

import logging
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from streamlink.articles.errors import BadArticle
from streamlink.stream.security import trusting
from streamlink.values.errors import StreamlinkError

if TYPE_CHECKING:
    from streamlink.articles.formats.containers.avro_schema import AvroSchema

RETRY_SECONDS = 1

_ANSWER_SECONDS = 5
_UNKNOWN_SECONDS = 30  # then an id that could not be used is asked for again
_MOST_REFERENCES = 200
_NOT_FOUND = (40401, 40402, 40403)  # no such subject, version or schema
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_log = logging.getLogger(__name__)


class Schema(NamedTuple):
    """With neither field, it is a JSON schema, which takes no part in reading."""

    avro: "AvroSchema | None" = None
    problem: str | None = None  # why records with this id cannot be read


class _Outage(Exception):
    """The registry gave no answer about the schema. The message holds no secret."""


class SchemaRegistry:
    """Only `load` uses the network, so that callers choose where to wait."""

    def __init__(
        self,
        url: str,
        *,
        user: str | None = None,
        password: str | None = None,
        ca: Path | None = None,
        without_tls: bool = False,
    ) -> None:
        import httpx

        self.address, login = _address_and_login(url, user, password, without_tls)
        self.outage: str | None = None
        self._schemas: dict[int, Schema] = {}
        self._ask_again: dict[int, float] = {}  # when, for each id with a problem
        self._retry_at = 0.0
        self._client = httpx.Client(
            auth=login, verify=trusting(ca), timeout=_ANSWER_SECONDS, trust_env=False
        )

    def __getitem__(self, schema_id: int) -> Schema:
        """For an id that the latest `load` did not return."""
        return self._schemas[schema_id]

    def load(self, schema_ids: Iterable[int]) -> set[int]:
        """Returns the ids that have to wait for a later call. It takes a few seconds at most."""
        began = time.monotonic()
        for stale in [each for each, time_due in self._ask_again.items() if time_due < began]:
            del self._schemas[stale], self._ask_again[stale]
        wanted = list(dict.fromkeys(schema_ids))
        for schema_id in wanted:
            may_ask = self._retry_at <= time.monotonic() < began + _ANSWER_SECONDS
            if may_ask and schema_id not in self._schemas:
                self._learn(schema_id)
        return {each for each in wanted if each not in self._schemas}

    def _learn(self, schema_id: int) -> None:
        try:
            self._schemas[schema_id] = self._fetch(schema_id)
        except BadArticle as error:
            self._schemas[schema_id] = Schema(problem=f"schema {schema_id}: {error}")
            self._ask_again[schema_id] = time.monotonic() + _UNKNOWN_SECONDS
        except _Outage as error:
            if self.outage != str(error):
                _log.warning("Waiting for the schema registry at %s: %s.", self.address, error)
            self.outage, self._retry_at = str(error), time.monotonic() + RETRY_SECONDS
            return
        if self.outage:
            _log.info("The schema registry answers again")
        self.outage = None

    def _fetch(self, schema_id: int) -> Schema:
        found = self._get(f"schemas/ids/{schema_id}")
        if found is None:
            raise BadArticle(f"the registry at {self.address} does not know it")
        kind = str(found.get("schemaType") or "AVRO").upper()
        if kind == "JSON":
            return Schema()
        if kind != "AVRO":
            raise BadArticle(f"it is {kind.title():.40}, which is not read; send Avro or JSON")
        from streamlink.articles.formats.containers.avro_schema import AvroSchema

        return Schema(AvroSchema(found["schema"], self._references(found, set())))

    def _references(self, schema: dict[str, Any], seen: set[str]) -> list[str]:
        """The schemas that this one uses, each after those that it uses in turn."""
        texts = []
        for reference in schema.get("references") or ():
            subject, version = (quote(str(reference[k]), safe="") for k in ("subject", "version"))
            if (path := f"subjects/{subject}/versions/{version}") in seen:
                continue
            seen.add(path)
            if len(seen) > _MOST_REFERENCES:
                raise BadArticle(f"it has more than the limit of {_MOST_REFERENCES} references")
            found = self._get(path) or self._get(f"{path}?deleted=true")
            if found is None:
                raise BadArticle(f"it refers to {path:.200}, which the registry does not know")
            texts += [*self._references(found, seen), found["schema"]]
        return list(dict.fromkeys(texts))

    def _get(self, path: str) -> dict[str, Any] | None:
        import httpx

        try:
            response = self._client.get(f"{self.address}/{path}")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _Outage(f"it does not answer ({error})") from None
        status = response.status_code
        if status in (401, 403):
            raise _Outage(f"it answers {status}; check --schema-registry-user and its password")
        if status not in (200, 404):
            raise _Outage(f"it answers {status}")
        try:
            found = response.json()
        except ValueError:
            found = None
        found = found if isinstance(found, dict) else {}
        if found.get("error_code") in _NOT_FOUND:  # a wrong path or a proxy gives a 404 without it
            return None
        if "schema" not in found:
            raise _Outage("its answer is not a schema; check --schema-registry")
        return found


def _address_and_login(
    url: str, user: str | None, password: str | None, without_tls: bool
) -> tuple[str, tuple[str, str] | None]:
    """The address may be shown. Errors do not quote the URL, which may hold a password."""
    try:
        parts = urlsplit(url.strip())
        is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_url = False
    if not is_url or "@" in parts.path + parts.query + parts.fragment:
        raise StreamlinkError("--schema-registry must be a URL such as https://registry:8081.")
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
    user = user or unquote(parts.username or "")
    password = password or unquote(parts.password or "")
    if bool(user) != bool(password):
        raise StreamlinkError(
            "A login to the schema registry needs both --schema-registry-user and a password "
            "(STREAMLINK_SCHEMA_REGISTRY_PASSWORD or --schema-registry-password-file)."
        )
    if user and parts.scheme == "http" and parts.hostname not in _LOOPBACK and not without_tls:
        raise StreamlinkError(
            f"The password would be sent unencrypted to {address}. Use https://, or allow it "
            "with --schema-registry-without-tls."
        )
    return address, (user, password) if user else None
