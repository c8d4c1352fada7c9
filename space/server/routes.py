"""The Gradio app: the page, and a route for each of its questions.

The routes pass by Gradio's queue. Each request gets a thread at once, so nobody waits for another's download.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import gradio as gr
from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, JSONResponse

from ang_bocere import __version__
from ang_bocere.components import find_analyser
from ang_bocere.editing.labels import list_choices
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.views.concordance import works_table
from ang_bocere.views.reading.web import asset
from server import corrections, downloads, resources, searching, texts
from server.packing import MAX_UPLOAD_BYTES, Upload
from server.transport import FreshFiles, Route

PAGE = resources.FOLDER / "page"
ANSWERS: list[Callable[[Any], dict[str, Any] | bytes]] = [
    texts.analyse,
    texts.check_word_list,
    texts.open_work,
    texts.show_page,
    texts.show_tree,
    corrections.correct,
    corrections.reshape,
    corrections.spread_lemma,
    corrections.look_up,
    searching.find,
    searching.write_table,
    searching.show_place,
    searching.locate,
    downloads.write_file,
]

app = gr.Server(title="bocere", version=__version__, docs_url=None, redoc_url=None)
api = APIRouter(prefix="/answers", route_class=Route)


@app.get("/")
def home() -> Response:
    return FileResponse(PAGE / "index.html", headers={"Cache-Control": "no-cache"})


@app.get("/edition.css")
def edition_style() -> Response:
    return Response(asset("page.css") + asset("text.css"), media_type="text/css")


@api.post("/describe")
@cache
def describe() -> dict[str, Any]:
    """What this server offers."""
    header, works = works_table(resources.CORPUS) if resources.CORPUS else ([], [])
    return {
        "labels": list_choices(find_analyser(resources.NLP).model.labels),
        "works": [dict(zip(header, work, strict=True)) for work in works],
        "downloads": [{"ending": e, "title": d.title, "purpose": d.purpose} for e, d in downloads.DOWNLOADS.items()],
        "maxUploadBytes": MAX_UPLOAD_BYTES,
    }


@app.api(name="parse")
def parse(text: str) -> str:
    """Analyse Old English, and return CoNLL-U."""
    file = Upload.model_construct(name="text", data=text.encode(errors="replace"))
    return format_conllu(texts.parse_within_limits(texts.Submission(file=file)))


def _respond(answer: Callable[[Any], dict[str, Any] | bytes]) -> Callable[..., Response]:
    """Encode the answer in the request's own thread. FastAPI would do it in the loop that serves everyone."""

    @wraps(answer)
    def respond(**question: Any) -> Response:
        result = answer(*question.values())
        return (
            Response(result, media_type="application/octet-stream")
            if isinstance(result, bytes)
            else JSONResponse(result)
        )

    return respond


for function in ANSWERS:
    api.post(f"/{function.__name__}", response_model=None)(_respond(function))
app.include_router(api)
app.mount("/page", FreshFiles(directory=PAGE))
