"""The licence that a model can have, given those of its sources."""

import re
from collections.abc import Iterable

# The Hub's word for terms that it does not list.
OTHER = "other"
_CREATIVE_COMMONS = re.compile(r"CC-BY(?P<terms>(-NC)?(-SA)?)(-\d\.\d)?")
_PERMISSIVE = re.compile(r"CC0(-1\.0)?|PUBLIC-DOMAIN|MIT")
_GPL = re.compile(r"GPL\b.*")


def joint_licence(licences: Iterable[str]) -> str:
    """The Creative Commons licence that meets the terms of them all, or `OTHER` if there is none that we know."""
    terms = set(map(_terms, licences))
    if "-SA" in terms:
        # ShareAlike allows no added restriction, such as NonCommercial. GPL text may stand beside it, as in the
        # released model: the GPL covers copies of a text, and a model holds none.
        return "CC-BY-SA-4.0" if terms <= {"", "-SA", "GPL"} else OTHER
    if not terms or not terms <= {"", "-NC", "-NC-SA"}:
        return OTHER
    return f"CC-BY{max(terms, key=len)}-4.0"


def _terms(licence: str) -> str:
    """What a licence asks beyond credit."""
    name = "-".join(licence.upper().split())
    if match := _CREATIVE_COMMONS.fullmatch(name):
        return match["terms"]
    return "" if _PERMISSIVE.fullmatch(name) else "GPL" if _GPL.fullmatch(name) else OTHER
