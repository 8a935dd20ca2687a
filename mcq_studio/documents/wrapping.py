"""Undoing line wraps, and the hyphens that came with them."""

import re
from functools import cached_property

_HYPHENS = ("-", "‐", "\xad")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_WORD = 60


class Unwrapper:
    """Tells "well-/known" from "algo-/rithm" by how the same document spells its words elsewhere."""

    def __init__(self, whole_text: str) -> None:
        self._whole_text = whole_text

    @cached_property
    def _words(self) -> set[str]:
        unbroken = re.sub(r"\b\w+[-‐\xad][ \t]*\n\s*\w+", " ", self._whole_text)
        return set(_WORD.findall(unbroken.lower()))

    def line_end(self, line: str, after: str) -> str:
        """`line`, ready to have the next one, `after`, appended."""
        if not line.endswith(_HYPHENS) or not line[-2:-1].isalnum():
            return line + " "
        head = _WORD.findall(line[-_LONGEST_WORD:-1]) if line[-2].isalpha() else []
        tail = _WORD.match(after)
        if line[-1] == "\xad" or (head and tail and self._is_one_word(head[-1], tail[0])):
            return line[:-1]
        # Polish repeats a true hyphen at the start of the next line.
        return line[:-1] if after.startswith("-") else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        if tail[0].isupper() != head.isupper() or len(head) == 1:
            return False
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words:
            return True
        both_are_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._words
        return not both_are_words and f"{head}-{tail}" not in self._words
