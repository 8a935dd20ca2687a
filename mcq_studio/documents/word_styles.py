"""The settings of a Word paragraph or run, which are its own or come from its styles."""

from typing import Any

from mcq_studio.documents.office import attribute, value_of

OFF = (None, "0", "false", "off", "none")
_LONGEST_CHAIN = 10


class WordStyles:
    def __init__(self, document: Any) -> None:
        self._styles = {attribute(style, "styleId"): style for style in document.styles.element}
        self._known: dict[tuple[str | None, str], str | None] = {}

    def setting(self, element: Any, path: str, *styles: str | None) -> str | None:
        """The element's own, or else that of the first of `styles` that has one."""
        value = value_of(element, path)
        for style in styles:
            if value is None:
                value = self.of_style(style, path)
        return value

    def of_style(self, style: str | None, path: str) -> str | None:
        """A setting of the style, or of the nearest one that it is based on."""
        if (style, path) not in self._known:
            value, base = None, style
            for _ in range(_LONGEST_CHAIN):
                if value is None and base and base in self._styles:
                    value, base = value_of(self._styles[base], path), value_of(self._styles[base], "basedOn")
            self._known[style, path] = value
        return self._known[style, path]
