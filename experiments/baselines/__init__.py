"""The systems that bocere is compared with, and the settings at which each is tried."""

from collections.abc import Callable
from typing import Any, NamedTuple

# From raw texts to CoNLL-U. The second function does the conversion, which is not timed.
Analyse = Callable[[list[str]], Callable[[], list[str]]]


class System(NamedTuple):
    """`builder` and `loader` are modules of this package, with `build(data, out)` and `load(out, **settings)`.

    Of the `settings`, the fastest counts. A slow system is timed on a `share` of the text.
    """

    title: str
    builder: str | None
    loader: str
    settings: tuple[dict[str, Any], ...] = ({},)
    share: float = 1
    needs_torch: bool = False


# bocere is timed as users get it, with no tuning.
BOCERE = System("bocere", None, "pipelines")
PREVIOUS = System("bocere 1.1.0", "previous", "pipelines", ({}, {"batch_size": 16}, {"batch_size": 64}))
SPACY = System(
    "spaCy's default pipeline",
    "spacy_default",
    "pipelines",
    tuple({"batch_size": size, "blis": blis} for size in (16, 64, 256, 1000) for blis in (True, False)),
)
BASELINES = {
    "spacy_default": SPACY,
    "udpipe": System("UDPipe 1", "udpipe", "udpipe"),
    "stanza_capped": System(
        "Stanza, capped training",
        "stanza_capped",
        "stanza_capped",
        ({}, *({"pos_batch_size": size, "depparse_batch_size": size} for size in (500, 2000))),
        share=1 / 8,
        needs_torch=True,
    ),
}
