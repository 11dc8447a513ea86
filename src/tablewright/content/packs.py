"""Packs: reading one from a file, checking it among others, and merging them into a library."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field, ValidationError, create_model

from tablewright.content import random_tables
from tablewright.content.faults import faults_of
from tablewright.content.fields import ANY_CASE, Line, Name, Several, Slug, Written, id_in, slug
from tablewright.content.library import Library, Origin, PackEntry, sections_of
from tablewright.content.names import suggestion
from tablewright.content.toml_files import FORMAT, FaultsError, read_model, read_toml, write_toml
from tablewright.dice.errors import InputError
from tablewright.dice.text import quoted

MAX_ENTRIES = 2_000

Raw = dict[str, Any]


class Heading(Written):
    id: Slug = ""
    """A pack updates the one that has its id. It is made from the name if left out."""
    name: Name
    game: Slug = ""
    """The game that it is for. A pack of random tables alone needs none."""
    credit: Line = ""
    origin: Annotated[Origin, ANY_CASE] = "own"
    """'published' for a game's own facts, 'starter' for Tablewright's, 'own' for a group's."""
    remove: Several[Line] = ()
    """Entries of earlier packs to take out, such as 'quality.archer', or 'attribute.*' for all."""


@dataclass(frozen=True)
class PackData:
    """A pack as plain data, which is how a campaign keeps it."""

    id: str
    name: str
    game: str = ""
    credit: str = ""
    origin: Origin = "own"
    remove: tuple[str, ...] = ()
    sections: Mapping[str, tuple[Raw, ...]] | None = None

    def entries(self) -> Iterator[tuple[str, Raw]]:
        return ((section, raw) for section, raws in (self.sections or {}).items() for raw in raws)


def read_pack(data: bytes, games: Sequence[str]) -> tuple[PackData, list[str]]:
    """A file's pack, and the faults of its outline. Its entries are checked by `checked`."""
    table, faults = read_toml(data), []
    known = {name for game in games for name in sections_of(game)}
    own = {key: value for key, value in table.items() if key in Heading.model_fields}
    heading = read_model(Heading, own, {})
    if heading.game and heading.game not in games:
        raise FaultsError(
            [f"game: {quoted(heading.game)} will not do here. {suggestion(heading.game, games)}"]
        )
    sections, allowed = {}, sections_of(heading.game)
    for key, value in table.items():
        if key in own:
            continue
        entries = [value] if isinstance(value, dict) else value
        if key not in allowed:
            needs_game = key in known and not heading.game
            hint = suggestion(key, [*Heading.model_fields, *allowed])
            cause = (
                'this needs the pack to name its game, as in game = "…".'
                if needs_game
                else f"there is no such field or section. {hint}"
            )
            faults.append(f"{key[:60]}: {cause}")
        elif isinstance(entries, list) and all(isinstance(each, dict) for each in entries):
            sections[key] = tuple(entries)
        else:
            faults.append(f"{key}: each entry should start with a line [[{key}]].")
    if sum(map(len, sections.values())) > MAX_ENTRIES:
        raise FaultsError([f"A pack holds at most {MAX_ENTRIES:,} entries."])
    fields = {**dict(heading), "id": heading.id or slug(heading.name) or "pack"}
    return PackData(**fields, sections=sections), faults


def _value(raw: Raw, key: str) -> str:
    """An entry's id or name, read before the entry is known to be sound."""
    found = (value for name, value in raw.items() if name.strip().lower() == key)
    return next((value for value in found if isinstance(value, str)), "")


def _id_of(raw: Raw) -> str:
    return slug(_value(raw, "id") or _value(raw, "name"))


class _Merge:
    """Lays packs over each other, and notes every fault with its place."""

    def __init__(self, packs: Sequence[PackData], game: str, newest: str) -> None:
        self._kinds, self._newest = sections_of(game), newest
        self._raw: dict[str, dict[str, tuple[PackData, Raw]]] = {name: {} for name in self._kinds}
        self.faults: list[str] = []
        for pack in packs:
            self._lay(pack)

    def _note(self, pack: PackData, place: str, cause: str) -> None:
        elsewhere = "" if pack.id == self._newest else f"In the pack {quoted(pack.name)}, "
        self.faults.append(f"{elsewhere}{place}, {cause}")

    def _index(self) -> dict[str, dict[str, str]]:
        return {
            section: {id: _value(raw, "name") for id, (_, raw) in entries.items()}
            for section, entries in self._raw.items()
        }

    def _lay(self, pack: PackData) -> None:
        for removal in pack.remove:
            section, _, name = (part.strip() for part in removal.lower().partition("."))
            try:
                if section not in self._raw:
                    raise InputError(
                        f"write a section, a dot and an entry. {suggestion(section, self._raw)}"
                    )
                ids = (
                    list(self._raw[section])
                    if name == "*"
                    else [id_in(self._index(), section, name)]
                )
            except InputError as error:
                # What an older pack took out may since have gone for other reasons.
                if pack.id == self._newest:
                    self._note(pack, "remove", f"{quoted(removal)}: {error}")
                continue
            for id in ids:
                del self._raw[section][id]
        for section, raws in (pack.sections or {}).items():
            seen = set()
            for number, raw in enumerate(raws, 1):
                id = _id_of(raw) or f"#{number}"
                if id in seen:
                    self._note(pack, f"{section} {quoted(id)}", "id: two entries have it.")
                    id = f"{id} #{number}"
                seen.add(id)
                self._raw[section][id] = pack, raw

    def library(self) -> Library:
        """Every sound entry. One that came with Tablewright goes quietly if what it needs went."""
        while True:
            index, failed = self._index(), []
            sections: dict[str, dict[str, PackEntry]] = {section: {} for section in self._raw}
            for section, entries in self._raw.items():
                for id, (pack, raw) in entries.items():
                    try:
                        entry = self._kinds[section].model_validate(
                            {"origin": pack.origin, **raw}, context=index
                        )
                    except ValidationError as error:
                        failed.append((section, id, pack, error))
                    else:
                        sections[section][id] = entry
            stranded = [
                (s, id)
                for s, id, pack, _ in failed
                if pack.origin != "own" and pack.id != self._newest
            ]
            if not stranded:
                break
            for section, id in stranded:
                del self._raw[section][id]
        for section, id, pack, failure in failed:
            for fault in faults_of(failure, self._kinds[section]):
                self._note(pack, f"{section} {quoted(id)}", str(fault))
        return Library(sections)

    def check_together(self, library: Library) -> None:
        # These checks look up other entries, so each runs only once all that it may meet is sound.
        sound = not self.faults
        for section, entries in library.sections.items():
            for id, entry in entries.items():
                if sound or isinstance(entry, random_tables.RandomTable):
                    for fault in entry.faults(library):
                        self._note(self._raw[section][id][0], f"{section} {quoted(id)}", fault)
            if sound:
                self.faults += self._kinds[section].section_faults(library)


def merged(packs: Sequence[PackData], game: str) -> Library:
    """The library of packs that were checked when they were added."""
    return _Merge(packs, game, newest="").library()


def checked(
    pack: PackData, among: Sequence[PackData], game: str, faults: Sequence[str] = ()
) -> tuple[PackData, Library]:
    """A pack in its standard form, and the library with it. It replaces any pack with its id."""
    packs = [pack if each.id == pack.id else each for each in among]
    packs += [] if pack in packs else [pack]
    # Its entries are read with only the packs before it, or a later one's could hide their faults.
    alone = _Merge(packs[: packs.index(pack) + 1], game, pack.id)
    own = alone.library()
    together = alone if packs[-1] is pack else _Merge(packs, game, pack.id)
    library = own if together is alone else together.library()
    together.check_together(library)
    if found := [*faults, *alone.faults, *together.faults]:
        raise FaultsError(found)
    sections = {
        section: tuple(stored(own.sections[section][_id_of(raw)], pack.origin) for raw in raws)
        for section, raws in (pack.sections or {}).items()
    }
    return PackData(**{**vars(pack), "sections": sections}), library


def stored(entry: PackEntry, origin: Origin = "own") -> Raw:
    """An entry as plain data, without what goes without saying."""
    raw = {"id": entry.id, **entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)}
    raw.pop("origin", None)
    return raw if entry.origin == origin else {**raw, "origin": entry.origin}


def pack_toml(pack: PackData) -> str:
    heading = {name: value for name, value in vars(pack).items() if value and name != "sections"}
    return write_toml({**heading, **(pack.sections or {})})


@cache
def shipped_packs(game: str) -> tuple[PackData, ...]:
    """The packs that come with a game, in the order of their file names."""
    folder = files("tablewright.games").joinpath(game, "packs")
    packs: list[PackData] = []
    for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda each: each.name):
        pack, faults = read_pack(file.read_bytes(), [game])
        packs.append(checked(pack, packs, game, faults)[0])
    return tuple(packs)


@cache
def shipped_library(game: str) -> Library:
    return merged(shipped_packs(game), game)


def pack_schema(game: str) -> dict[str, Any]:
    """The JSON Schema of a game's packs, for editors."""
    sections: dict[str, Any] = {name: (list[kind], []) for name, kind in sections_of(game).items()}  # type: ignore[valid-type]
    version = Annotated[int, Field(ge=1, le=FORMAT)]
    schema = create_model(
        "Pack", __base__=Heading, format=(version, ...), **sections
    ).model_json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
