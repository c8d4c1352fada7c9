"""The reading edition and the glossary as HTML. A page is one file, and fetches nothing."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ang_bocere.dictionary import Dictionary
from ang_bocere.views.reading import key
from ang_bocere.views.reading.alphabet import split_prefix
from ang_bocere.views.reading.glossary import Glossary, compile_glossary
from ang_bocere.views.reading.markup import TextMarkup
from ang_bocere.views.reading.works import Work


def edition_page(glossary: Glossary) -> str:
    """The works of `glossary`, and then the glossary."""
    return _render("edition.html", glossary=glossary, markup=TextMarkup(glossary))


def glossary_page(glossary: Glossary) -> str:
    return _render("glossary.html", glossary=glossary)


def render_text(work: Work, dictionary: Dictionary | None = None) -> str:
    """A work or an excerpt as the edition shows it, for another page. `asset("text.css")` gives it its look."""
    return _render("text.html", work=work, markup=TextMarkup(compile_glossary([work], dictionary)))


def asset(name: str) -> Markup:
    """One of the edition's style sheets, or its script."""
    return Markup(files(__package__).joinpath("templates", name).read_text(encoding="utf-8"))


def _render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"asset": asset, "key": key, "split_prefix": split_prefix}
    return environment
