"""What a Word document's formatting says of a paragraph or a run, directly or through its styles."""

import re
from collections.abc import Iterator

from ang_bocere.formats.markup import Element

# Word stores the names of its own styles in English, and translates their ids.
_HEADING_NAME = re.compile(r"heading|title|subtitle|caption", re.IGNORECASE)
# For a style that the document uses and does not define. Word drops the letters of an id that are not ASCII.
_HEADING_ID = re.compile(r"Heading|Tit(?:le|el|re|olo)|berschrift|Ttulo|Kop\d|Rubrik|Overskrift|Nagwek|Otsikko|Nadpis")
_BODY_LEVEL = "9"
_OFF = ("0", "false", "off")


def value_of(element: Element | None, name: str = "val") -> str | None:
    """An attribute, which is in the namespace of its element."""
    return None if element is None else element.get(f"{element.tag.rpartition('}')[0]}}}{name}")


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._by_id = {value_of(style, "styleId"): style for style in (() if root is None else root.iter("{*}style"))}
        self._chains: dict[str | None, list[Element]] = {None: []}

    def is_heading(self, paragraph: Element) -> bool:
        style = value_of(paragraph.find("{*}pPr/{*}pStyle"))
        if value_of(self._of_paragraph(paragraph, "{*}outlineLvl")) not in (None, _BODY_LEVEL):
            return True
        names = [value_of(found.find("{*}name")) or "" for found in self._chain(style)]
        return any(map(_HEADING_NAME.match, names)) if names else bool(_HEADING_ID.match(style or ""))

    def is_list_item(self, paragraph: Element) -> bool:
        return value_of(self._of_paragraph(paragraph, "{*}numPr/{*}numId")) not in (None, "0")

    def is_drop_cap(self, paragraph: Element) -> bool:
        """Word keeps a large initial in a paragraph of its own."""
        return value_of(self._of_paragraph(paragraph, "{*}framePr"), "dropCap") in ("drop", "margin")

    def is_hidden(self, run: Element, paragraph: Element) -> bool:
        setting = self._of_run(run, paragraph, "{*}vanish")
        return setting is not None and value_of(setting) not in _OFF

    def is_raised(self, run: Element, paragraph: Element) -> bool:
        height = value_of(self._of_run(run, paragraph, "{*}position")) or "0"
        is_superscript = value_of(self._of_run(run, paragraph, "{*}vertAlign")) == "superscript"
        return is_superscript or height[0] in "123456789"

    def _of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        holders = [paragraph, *self._chain(value_of(paragraph.find("{*}pPr/{*}pStyle")))]
        return next(_settings(holders, "{*}pPr/" + path), None)

    def _of_run(self, run: Element, paragraph: Element, path: str) -> Element | None:
        styles = [value_of(run.find("{*}rPr/{*}rStyle")), value_of(paragraph.find("{*}pPr/{*}pStyle"))]
        return next(_settings([run, *self._chain(styles[0]), *self._chain(styles[1])], "{*}rPr/" + path), None)

    def _chain(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on."""
        if style_id not in self._chains:
            chain = self._chains[style_id] = []
            style = self._by_id.get(style_id)
            while style is not None and style not in chain:
                chain.append(style)
                base = value_of(style.find("{*}basedOn"))
                style = self._by_id.get(base) if base else None
        return self._chains[style_id]


def _settings(holders: list[Element], path: str) -> Iterator[Element]:
    return (setting for holder in holders if (setting := holder.find(path)) is not None)
