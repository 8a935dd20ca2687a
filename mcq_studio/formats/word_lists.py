"""The numbers and letters that Word prints before the paragraphs of a list. The text does not hold them."""

from collections import defaultdict
from typing import Any, NamedTuple

from mcq_studio.documents.office import attribute, value_of

_LETTERS = ("lowerLetter", "upperLetter", "arabicAbjad", "arabicAlpha")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class _Level(NamedTuple):
    format: str
    start: int
    counter: str  # Lists with the same counter go on from one another.


class WordLists:
    def __init__(self, document: Any) -> None:
        self._levels: dict[tuple[str, str], _Level] = {}
        self._counts = defaultdict[str, dict[str, int]](dict)
        for link in document.part.rels.values():
            if (
                link.reltype.endswith("/numbering")
                and not link.is_external
                and hasattr(link.target_part, "element")
            ):
                self._read_levels(link.target_part.element)

    def next_label(self, list_id: str, depth: str) -> str:
        """The label of the list's next paragraph, as a teacher would have typed it."""
        level = self._levels.get((list_id, depth))
        if level is None or level.format == "none":
            return ""
        counts = self._counts[level.counter]
        count = counts[depth] = counts.get(depth, level.start - 1) + 1
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        if level.format == "bullet":
            return "• "
        if level.format in _LETTERS:
            return f"{chr(ord('a') + (count - 1) % 26)}) "
        if level.format.endswith("Roman"):
            return f"{_ROMAN[(count - 1) % len(_ROMAN)]}. "
        return f"{count}. " if depth == "0" else f"{count}) "

    def _read_levels(self, numbering: Any) -> None:
        kinds = {attribute(kind, "abstractNumId"): kind for kind in numbering.iterfind("{*}abstractNum")}
        for instance in numbering.iterfind("{*}num"):
            list_id, kind_id = attribute(instance, "numId"), value_of(instance, "abstractNumId") or ""
            starts = {
                attribute(override, "ilvl"): value_of(override, "startOverride")
                for override in instance.iterfind("{*}lvlOverride")
            }
            counter = f"list {list_id}" if any(starts.values()) else f"kind {kind_id}"
            inherited = kinds[kind_id].findall("{*}lvl")[:9] if kind_id in kinds else []
            for level in [*inherited, *instance.iter("{*}lvl")]:
                depth = attribute(level, "ilvl")
                start = starts.get(depth) or value_of(level, "start") or ""
                first = int(start) if start.isdecimal() and len(start) < 7 else 1
                self._levels[list_id, depth] = _Level(value_of(level, "numFmt") or "decimal", first, counter)
