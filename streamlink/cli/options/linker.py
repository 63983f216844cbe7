"""The options of every command that links."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from streamlink.cli.options.common import kb_option, model_option, ner_option, option
from streamlink.cli.process import explain_first_run

if TYPE_CHECKING:
    from streamlink.linking.linker import Linker


@dataclass(frozen=True)
class LinkerSettings:
    kb: str
    model: Path | None
    ner: str | None
    context: bool
    explain: bool
    include_text: bool

    def open(self, **overrides: Any) -> "Linker":
        """Takes keywords of `Linker.open`."""
        from streamlink.linking.linker import Linker

        explain_first_run()
        return Linker.open(**{**vars(self), **overrides})


_OPTIONS = (
    kb_option,
    model_option,
    ner_option,
    option("--no-context", is_flag=True, help="Link each article without help from earlier ones."),
    option("--explain", is_flag=True, help="Add each mention's top candidates, and why."),
    option("--include-text", is_flag=True, help="Put each article's title and text in its record."),
)


def linker_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options, and gives the command their values as `linker_settings`."""

    @functools.wraps(command)
    def with_settings(*args: Any, **values: Any) -> Any:
        plain = {
            name: values.pop(name) for name in ("kb", "model", "ner", "explain", "include_text")
        }
        settings = LinkerSettings(context=not values.pop("no_context"), **plain)
        return command(*args, linker_settings=settings, **values)

    decorated: Callable[..., Any] = with_settings
    for add_option in reversed(_OPTIONS):
        decorated = add_option(decorated)
    return decorated
