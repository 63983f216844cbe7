"""Checks an editor's decisions, records them, and says what they changed."""

import contextlib
import time
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from streamlink.editing.places import Check, Clusters, RunningGroup, StateFolder
from streamlink.editing.wording import describe, describe_namesake, describe_relinking, label
from streamlink.kb.edits.decisions import StandingDecisions
from streamlink.kb.edits.editor import BadEdit, Editor
from streamlink.kb.edits.log import ANY_ENTITY, DECISION_FORMAT, Edit, newest, read_edits
from streamlink.kb.entries import NEW, USER_WIKI
from streamlink.kb.starter.build import STARTER, cached_starter
from streamlink.kb.storage.folder import KbFolder
from streamlink.kb.store import KnowledgeBase
from streamlink.kb.titles import wiki_id
from streamlink.linking.corrections import correction_key, lacks_target
from streamlink.memory.clusters.cluster import cluster_id
from streamlink.memory.clusters.emerging import emerging
from streamlink.memory.editing.operations import released_id
from streamlink.stream.kb_edits import store_edits
from streamlink.text.name_variants import LONGEST_NAME
from streamlink.values.decisions import DROP, NIL, NIL_PREFIX, Action, EditorDecision
from streamlink.values.records import EntityRef, NilCluster

MOST_SPLIT = 1000  # articles
_LONGEST_ID = 2000
_PENDING = "No worker has applied it yet. The first that runs will."
_UNCHECKED = "The id is not checked. This applies whenever an article with that id is linked."
_EMPTY = "It has no articles now. If the KB links its name wrongly, use `correct` or `kb block`."


class Desk:
    """Each method that decides returns sentences that say what it changed, or raises BadEdit.

    Decisions about clusters need `where`. Promotions and decisions about names need `kb`.
    """

    def __init__(
        self, where: StateFolder | RunningGroup | None = None, kb: str | Path | None = None
    ) -> None:
        self._where, self._kb = where, kb
        self._group = where if isinstance(where, RunningGroup) else None

    def clusters(self) -> list[NilCluster]:
        """The emerging entities, best first."""
        return emerging(self._place.clusters().values())

    def decisions(self) -> dict[int, EditorDecision]:
        """Those that stand, oldest first, by their numbers."""
        edits = self._edits()
        removed = StandingDecisions(edits).removed  # to remove an entity ends its promotion
        made = {edit.version: edit.decision for edit in edits if edit.decision}
        # An ended promotion stays ended when a later one takes up the id of its entry.
        latest = {each.entry: number for number, each in made.items()}
        return {
            number: each
            for number, each in made.items()
            if not (each.undone or (each.action == "promote" and each.target in removed))
            and (each.entry is None or latest[each.entry] == number)
        }

    def without_effect(self) -> set[int]:
        """The numbers of the corrections whose entity the KB lacks. Empty without `kb`."""
        linking = {n: d for n, d in self.decisions().items() if d.action == "correct" and d.entity}
        if self._kb is None or not linking:
            return set()
        with self._opened_kb() as kb:
            return {number for number, each in linking.items() if lacks_target(kb, each)}

    def labels(self) -> list[EditorDecision]:
        """The decisions to export, with each merge and split leading to what its cluster is now.

        One is left out if the cluster was rejected, or became an entity without a person's word.
        """
        decisions = self.decisions().values()
        ids = (each.target for each in decisions if not each.is_about_names)
        clusters = self._clusters_about(*ids) if self._where else {}
        promoted = {
            _survivor(clusters, each.entity["id"]): each.entity
            for each in decisions
            if each.action == "promote" and each.entity
        }
        labels = []
        for each in decisions:
            if each.action in ("merge", "split"):
                now = _survivor(clusters, _latest_id(clusters, each.target or ""))
                is_open = now.startswith(NIL_PREFIX) and not _is_rejected(clusters, now)
                if is_open or now in promoted:
                    labels.append(replace(each, target=now, entity=promoted.get(now)))
            elif each.action != "reject":
                labels.append(each)
        return labels

    def merge(self, cluster: str, into: str) -> list[str]:
        clusters = self._clusters_about(cluster, into)
        one, other = _live(clusters, cluster), _live(clusters, into)
        if one is other:
            raise BadEdit(f"{cluster} and {into} are the same cluster already.")
        return self._decide(_about(one, "merge", other["id"]), _is_merged(one["id"]))

    def reject(self, cluster: str) -> list[str]:
        record = _live(self._clusters_about(cluster), cluster)
        return self._decide(_about(record, "reject"), lambda now: _is_rejected(now, record["id"]))

    def split(self, cluster: str, articles: Sequence[str]) -> list[str]:
        """Moves the articles to a new cluster."""
        moved = tuple(dict.fromkeys(map(_checked_id, articles)))
        if not 0 < len(moved) <= MOST_SPLIT:
            raise BadEdit(f"Give 1 to {MOST_SPLIT:,} articles.")
        named = self._place.clusters_of(moved)
        clusters = self._clusters_about(cluster, *chain.from_iterable(named.values()))
        record = _live(clusters, cluster)
        for article in moved:
            has = {_survivor(clusters, each) for each in named.get(article, ())}
            if record["id"] not in has and article not in record["examples"]:
                raise BadEdit(f"{label(record)} is not known to have the article {article!r}.")
        if len(moved) >= record["articles"]:
            raise BadEdit(f"These are all the articles of {label(record)}. Leave it at least one.")
        new = cluster_id(record["id"], str(time.time_ns()))
        decision = replace(_about(record, "split", new), articles=moved)
        return self._decide(decision, lambda now: new in now) + self._relink(articles=moved)

    def promote(self, cluster: str, entity: str | None = None) -> list[str]:
        """Makes the cluster a new entity, or gives its names to `entity`, an id or a title."""
        record = _live(self._clusters_about(cluster), cluster)
        with self._opened_kb() as kb:
            editor = Editor(kb, resend=True)
            known = None if entity is None else _find(kb, entity)
            namesake = kb.number_of_title(record["name"]) if entity is None else None
            notes = [describe_namesake(kb.ref(kb.entity(namesake)))] if namesake else []
            entry = editor.add(row).id if (row := _row(record, known, kb)) else None
            if (target := known) is None:  # a new entity depends on no other edit
                with KnowledgeBase(kb.folder, editor.edits) as edited:
                    target = _find(edited, entry or "")
        decision = replace(_about(record, "promote", target["id"]), entity=target, entry=entry)
        return self._decide(decision, _is_merged(record["id"]), editor.edits) + notes

    def ignore(self, name: str, *, undo: bool = False) -> list[str]:
        decision = EditorDecision("ignore", _checked_key(name), (name,))
        if undo and all(each.key != decision.key for each in self.decisions().values()):
            raise BadEdit(f"The name {name!r} is not ignored.")
        return self._decide(replace(decision, undone=undo))

    def correct(
        self, article: str, words: str, entity: str | None, *, drop: bool = False
    ) -> list[str]:
        """`entity` is an id or a title. With None the words are NIL, or with `drop` no mention."""
        with self._opened_kb() as kb:
            found = None if entity is None or drop else _find(kb, entity)
        target = found["id"] if found else DROP if drop else NIL
        key, articles = _checked_key(words), (_checked_id(article),)
        decision = EditorDecision("correct", key, (words.strip(),), articles, target, found)
        return self._decide(decision) + (self._relink(articles=articles) or [_UNCHECKED])

    def undo(self, which: int | str) -> list[str]:
        """Takes a decision's number, or the id of a merged, promoted or rejected cluster."""
        decision = {str(n): each for n, each in self.decisions().items()}.get(which := str(which))
        if decision is None and which.startswith(NIL_PREFIX):
            decision = self._last_about(which)
        if decision is None:
            raise BadEdit(f"No decision {which!r} stands. `decisions list` shows their numbers.")
        undone, subject = replace(decision, undone=True), decision.subject
        if decision.is_about_names:
            return self._decide(undone) + self._relink(articles=decision.articles)
        if decision.action == "split":
            return self._rejoin(undone)
        if decision.action == "reject":
            return self._decide(undone, lambda now: not _is_rejected(now, subject))
        return self._release(undone)

    def _rejoin(self, undone: EditorDecision) -> list[str]:
        """Undoes a split. What has become of the new half since must be undone first."""
        clusters = self._clusters_about(undone.subject, undone.target)
        old, new = (_latest_id(clusters, each or "") for each in (undone.subject, undone.target))

        def are_one(now: Clusters) -> bool:
            return _survivor(now, new) == _survivor(now, old)

        if (
            new in clusters
            and not are_one(clusters)
            and (half := _live(clusters, new))["id"] != new
        ):
            raise BadEdit(f"{new} is merged into {label(half)}. `decisions undo` takes that back.")
        return self._decide(undone, are_one)

    def _release(self, undone: EditorDecision) -> list[str]:
        """Undoes a merge or a promotion. Subscribers learn of it from the relinked articles."""
        removal: list[Edit] = []
        if undone.entry:
            for number, each in self.decisions().items():
                is_other = each.action == "promote" and each.subject != undone.subject
                if is_other and each.target == undone.entry:
                    raise BadEdit(f"Undo decision {number} first: {describe(each)}.")
            with self._opened_kb() as kb:
                (editor := Editor(kb)).remove(undone.entry)
            removal = editor.edits
        before = self._clusters_about(undone.subject, undone.target)
        subject = _latest_id(before, undone.subject)
        former = _survivor(before, subject)
        naming = {each for each in before if _survivor(before, each) == former} | {former}
        said = self._decide(undone, lambda now: now.get(subject) != before.get(subject), removal)
        new = released_id(subject)
        is_empty = len(said) == 1 and new not in self._clusters_about(new)
        return [*said, _EMPTY if is_empty else f"Its id is now {new}", *self._relink(naming=naming)]

    def _last_about(self, cluster: str) -> EditorDecision | None:
        """The cluster's merge, promotion or rejection, under whichever of its ids that was made."""
        decisions = [each for each in self.decisions().values() if not each.is_about_names]
        clusters = self._clusters_about(cluster, *(each.subject for each in decisions))
        cluster = _latest_id(clusters, cluster)
        for each in reversed(decisions):
            if each.action != "split" and _latest_id(clusters, each.subject) == cluster:
                return each
        if (record := clusters.get(cluster)) and (entity := record.get("entity")):
            return replace(_about(record, "promote", entity["id"]), entity=entity)  # by the KB
        return None

    def _decide(
        self, decision: EditorDecision, shows: Check | None = None, entries: Sequence[Edit] = ()
    ) -> list[str]:
        """`shows` tells whether the clusters have changed. `entries` are edits that go with it."""
        versions = [each.version + 1 for each in (*self._edits(), *entries)]
        edit = Edit(
            format=DECISION_FORMAT,
            version=max([time.time_ns() // 1000, *versions]),
            action="decide",
            id=ANY_ENTITY,
            decision=decision,
        )
        said = [describe(decision) + ("" if decision.undone else f" (decision {edit.version})")]
        if in_kb := [edit] if decision.is_about_names else entries:
            group = (self._group.connection, self._group.topics) if self._group else None
            if not store_edits(self._kb_name, in_kb, group):
                said.append(f"{self._kb} is read-only, so only the workers have this change.")
        if shows is not None:
            self._place.record([edit])
            if not shows(self._clusters_about(decision.subject, decision.target, until=shows)):
                said.append(_PENDING if self._group else "No cluster has changed.")
        return said

    def _relink(
        self, articles: Collection[str] | None = None, naming: Collection[str] | None = None
    ) -> list[str]:
        if self._where is None or not (articles or naming):
            return []
        relinked = self._where.relink(articles=articles, naming=naming)
        return describe_relinking(relinked) if relinked else []

    def _clusters_about(self, *ids: str | None, until: Check | None = None) -> Clusters:
        """At least these clusters, and all that they were merged with or have become."""
        return self._place.clusters([_checked_id(each) for each in ids if each], until)

    def _edits(self) -> list[Edit]:
        """The KB is not opened for this, which takes seconds with a long watch list."""
        if self._kb is None:
            return newest(self._place.edits())
        (folder := self._kb_folder).current()  # refuses a folder that is no KB
        return newest(read_edits(folder.edits) + (self._where.edits() if self._where else []))

    @contextlib.contextmanager
    def _opened_kb(self) -> Iterator[KnowledgeBase]:
        """With the edits that only the workers have."""
        generation, hold = self._kb_folder.hold_current()
        with hold, KnowledgeBase(generation, self._edits()) as kb:
            yield kb

    @property
    def _kb_folder(self) -> KbFolder:
        return KbFolder(cached_starter() if self._kb == STARTER else Path(self._kb_name))

    @property
    def _kb_name(self) -> str:
        if self._kb is None:
            raise BadEdit("This changes the KB, so it needs --kb.")
        return str(self._kb)

    @property
    def _place(self) -> StateFolder | RunningGroup:
        if self._where is None:
            raise BadEdit("Say where the clusters are, with --state DIR or --broker HOST:PORT.")
        return self._where


def _is_merged(identifier: str) -> Check:
    return lambda clusters: _survivor(clusters, identifier) != identifier


def _is_rejected(clusters: Clusters, identifier: str) -> bool:
    return identifier in clusters and clusters[identifier].get("rejected", False)


def _survivor(clusters: Clusters, identifier: str) -> str:
    for _ in clusters:  # a bound, in case the topic holds a cycle
        if identifier not in clusters or not (into := clusters[identifier]["merged_into"]):
            break
        identifier = into
    return identifier


def _latest_id(clusters: Clusters, identifier: str) -> str:
    """A cluster gets a new id each time that it leaves a merge or an entity."""
    while (released := released_id(identifier)) in clusters:
        identifier = released
    return identifier


def _live(clusters: Clusters, identifier: str) -> NilCluster:
    """The cluster that an id stands for now."""
    if identifier not in clusters:
        raise BadEdit(f"There is no cluster {identifier!r}. `clusters list` shows them.")
    if (latest := _latest_id(clusters, identifier)) != identifier:
        raise BadEdit(f"{identifier} was taken out of a merge or an entity. It is now {latest}.")
    current = _survivor(clusters, identifier)
    if (record := clusters.get(current)) is None:
        raise BadEdit(f"{identifier} has become {current}. `decisions undo` takes that back.")
    if record.get("rejected"):
        raise BadEdit(f"{label(record)} is rejected. `decisions undo` takes that back.")
    return record


def _about(record: NilCluster, action: Action, target: str | None = None) -> EditorDecision:
    names = (record["name"], *record["aliases"])
    return EditorDecision(action, record["id"], names, tuple(record["examples"]), target)


def _row(record: NilCluster, entity: EntityRef | None, kb: KnowledgeBase) -> dict | None:
    """The row for `kb add`. A bare surname is left out, or it would take every namesake's news."""
    name = " ".join(record["name"].split())
    aliases = [" ".join(alias.split()) for alias in record["aliases"] if " " in alias]
    row = {"id": f"{USER_WIKI}:{record['id']}", "title": name, "aliases": aliases}
    if entity is not None:
        is_surname = record["type"] == "PER" and " " not in name
        return None if is_surname else row | {"match": entity["id"]}
    if not kb.number_of(readable := wiki_id(USER_WIKI, name)):
        row["id"] = readable
    return row | {"match": NEW, "type": record["type"], "related": record["related"]}


def _find(kb: KnowledgeBase, id_or_title: str) -> EntityRef:
    number = kb.number_of(Editor(kb).find(id_or_title))
    return kb.ref(kb.entity(number or 0))


def _checked_key(name: str) -> str:
    if len(_checked_id(name)) > LONGEST_NAME or not (key := correction_key(name.strip())):
        raise BadEdit(f"A name needs a letter or a digit, and at most {LONGEST_NAME} characters.")
    return key


def _checked_id(text: str) -> str:
    if not 0 < len(text) <= _LONGEST_ID or text != text.encode(errors="replace").decode():
        raise BadEdit(f"{text[:80]!r} is empty, too long or not valid Unicode.")
    return text
