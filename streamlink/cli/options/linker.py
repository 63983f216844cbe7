"""The options of every command that links."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from streamlink.cli.options.common import kb_option, model_option, ner_option, option, option_group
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


linker_options = option_group(
    "linker_settings",
    lambda no_context, **others: LinkerSettings(context=not no_context, **others),
    kb_option,
    model_option,
    ner_option,
    option("--no-context", is_flag=True, help="Link each article without help from earlier ones."),
    option("--explain", is_flag=True, help="Add each mention's top candidates, and why."),
    option("--include-text", is_flag=True, help="Put each article's title and text in its record."),
)
