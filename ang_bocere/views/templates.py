"""Render Hub cards and documentation from templates and measured figures."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ang_bocere.about import __version__
from ang_bocere.views.tables import format_scores, format_table


def render(template: Path, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(template.parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["thousands"] = "{:,.0f}".format
    helpers = {"scores": format_scores, "table": format_table, "version": __version__}
    return environment.get_template(template.name).render(helpers | values)


def render_card(template: Path, metadata: str, **values: Any) -> str:
    """A page under its `metadata`, which is YAML."""
    return f"---\n{metadata}\n---\n\n{render(template, **values)}"
