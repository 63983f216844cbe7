"""The input record under our own field names, for its JSON Schema."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta

from streamlink.articles import limits

_Offset = Annotated[int, Meta(ge=0)]
_Time = str | float


class InputArticle(TypedDict, total=False):
    """An article to link, or the withdrawal of one. `text` is plain text, never markup."""

    text: Annotated[str, Meta(max_length=limits.MAX_TEXT_LENGTH)]
    html: str
    id: Annotated[str, Meta(max_length=limits.MAX_ID_LENGTH)] | int | None
    title: Annotated[str, Meta(max_length=limits.MAX_TITLE_LENGTH)] | None
    published: _Time | None
    updated: _Time | None
    revision: Annotated[str, Meta(max_length=limits.MAX_REVISION_LENGTH)] | float | None
    url: str | None
    language: str | None
    meta: Any
    spans: Annotated[list[tuple[_Offset, _Offset]], Meta(max_length=limits.MAX_MENTIONS)] | None
    withdrawn: bool | None
    embargoed: _Time | bool | None


_BODY_OR_WITHDRAWAL = [
    {"required": ["text"]},
    {"required": ["html"]},
    {"required": ["withdrawn"], "properties": {"withdrawn": {"const": True}}},
]
InputRecord = Annotated[InputArticle, Meta(extra_json_schema={"anyOf": _BODY_OR_WITHDRAWAL})]
