"""Makes up a user's watch list for training examples, and rewrites them to use its names.

A firm or person is listed under the name that the examples use, under its first word, or under the
name of something else in the examples, so that only the context tells the two apart.
"""

import random
from collections.abc import Mapping, Sequence

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.entries import Entry
from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.names.recogniser import Recogniser
from streamlink.text.name_key import name_key
from streamlink.training.ranker.augmentation import Piece, assemble, namesake_rate
from streamlink.training.ranker.examples import TrainingExample
from streamlink.values.records import NAME_TYPES, NameType

_NICKNAMED_SHARE = 0.03  # of the entities that are not listed otherwise
_LISTED_SHARE = 0.6  # of the firms and people
_OTHERS_LISTED = 0.15  # of places and other things
_SHORTENED_SHARE, _BORROWED_SHARE = 0.25, 0.3  # of the listed ones
_HIDDEN_OWNERS = 0.3  # the share of borrowed names whose real owner is hidden from the KB
_NEW_SHARE = 0.5  # of the listed ones, known only from the user's row
_DESCRIPTION_WORDS = (0, 3, 5, 8)


class MadeUpList:
    """`entries` are the rows, and `ids` maps each listed entity's number to its row's id."""

    def __init__(
        self,
        kb: KnowledgeBase,
        examples: Sequence[TrainingExample],
        tagger: Recogniser,
        rng: random.Random,
    ) -> None:
        self.entries: list[Entry] = []
        self.ids: dict[int, str] = {}
        self.hidden: set[int] = set()  # the entities that the KB is to lack
        self._renamed: dict[int, str] = {}
        self._rng = rng
        names = {
            answer[0]: example.text[start:end]
            for example in examples
            for (start, end), answer in zip(example.spans, example.answers, strict=True)
            if answer and end - start < 100 and name_key(example.text[start:end])
        }
        entities = {number: kb.entity(number) for number in names}
        types = _types(entities, tagger)
        self._to_borrow = {
            "PER": [(name, n) for n, name in names.items() if types[n] == "PER" and " " in name],
            "ORG": [(name, n) for n, name in names.items() if " " not in name],
        }
        for number, name in names.items():
            if rng.random() < (
                _LISTED_SHARE if types[number] in self._to_borrow else _OTHERS_LISTED
            ):
                self._list(number, entities[number], name, types[number])
            elif rng.random() < _NICKNAMED_SHARE:
                self._nickname(number, entities[number], types[number])
        # Most people on a list are never in the news, and some share a name with one who is.
        people = [entities[number] for number in names if types[number] == "PER"]
        for name, _ in self._to_borrow["PER"]:
            if rng.random() < namesake_rate(name):
                self._add_row(name, name, "PER", rng.choice(people), is_new=True)

    def _list(self, number: int, entity: Entity, name: str, name_type: NameType) -> None:
        title, chance = without_qualifier(entity.title), self._rng.random()
        is_new = self._rng.random() < _NEW_SHARE
        first, space, rest = title.partition(" ")
        if chance < _BORROWED_SHARE and self._to_borrow.get(name_type):
            name, owner = self._rng.choice(self._to_borrow[name_type])
            self._renamed[number] = name
            if self._rng.random() < _HIDDEN_OWNERS:
                self.hidden.add(owner)
            title = name if name_type == "PER" else f"{name}{space}{rest}"
            is_new |= name_type == "PER"
        elif chance > 1 - _SHORTENED_SHARE and name_type == "ORG" and name_key(first):
            name = self._renamed[number] = first
        self.ids[number] = self._add_row(title, name, name_type, entity, is_new)
        if is_new:
            self.hidden.add(number)

    def _nickname(self, number: int, entity: Entity, name_type: NameType) -> None:
        """An alias that nothing else goes by, and that may read as a name of any type."""
        words = [self._rng.choice(self._to_borrow["ORG"] or [(entity.title, 0)])[0] for _ in "ab"]
        alias = self._renamed[number] = (words[0][:4] + words[1][-4:]).capitalize()
        self.ids[number] = self._add_row(entity.title, alias, name_type, entity, is_new=False)

    def _add_row(
        self, title: str, alias: str, name_type: NameType, entity: Entity, is_new: bool
    ) -> str:
        """As a user would write it, with at most a few words about the entity. Returns its id."""
        about = entity.description or entity.title.partition(" (")[2].rstrip(")")
        entry = Entry(
            id=(row_id := f"listed:{len(self.entries)}"),
            title=title,
            aliases=(alias,),
            type=name_type,
            description=" ".join(about.split()[: self._rng.choice(_DESCRIPTION_WORDS)]),
            match=None if is_new else entity.id,
        )
        self.entries.append(entry)
        return row_id

    def rewritten(self, example: TrainingExample, listed: KnowledgeBase) -> TrainingExample:
        """With the list's names, and with the numbers that the KB `listed` gives its rows."""
        pieces: list[Piece] = []
        read = 0
        for (start, end), answer in zip(example.spans, example.answers, strict=True):
            name = example.text[start:end]
            if answer and (number := listed.number_of(self.ids.get(answer[0], ""))):
                name, answer = self._renamed.get(answer[0], name), [number]
            elif answer and answer[0] in self.hidden:
                answer = []
            pieces += [(example.text[read:start], None), (name, answer)]
            read = end
        return assemble([*pieces, (example.text[read:], None)], example.date, example.weight)


def _types(entities: Mapping[int, Entity], tagger: Recogniser) -> dict[int, NameType]:
    titles = [without_qualifier(entity.title) for entity in entities.values()]
    read = tagger.classify(titles, [[(0, len(title))] for title in titles]).types.argmax(axis=1)
    return {
        number: entity.type or NAME_TYPES[column]
        for (number, entity), column in zip(entities.items(), read.tolist(), strict=True)
    }
