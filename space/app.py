"""The bocere demo: lay out the page, and connect it to `handlers`."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.events import Dependency

import handlers
from ang_bocere.formats.kinds import SUFFIXES
from ang_bocere.formats.writers import WRITERS

HERE = Path(__file__).parent
LETTERS = "þðæÞÐÆāēīōūȳǣ⁊"
EXAMPLES = {
    "Prose": "Þa geseah se cyning þæt his þegnas wæron gode, and he geaf him twelf hringas.",
    "An annal": "878. Her for se here to Cippanhamme 7 þær sæt .xiiii. niht.",
    "Beowulf": "Hwæt, wē Gār-Dena in gēardagum\nþēodcyninga þrym gefrūnon,\nhū ðā æþelingas ellen fremedon!",
    "A crossing arc": "Se mann com to us þe þa boc wrat.",
}
INTRODUCTION = """# bocere
Lemmas, morphology and Universal Dependencies trees for Old English. Paste a text as your edition prints it."""
# What redraws the text shares one queue, so that an old view cannot replace a newer one.
IN_ORDER: dict[str, Any] = {
    "concurrency_id": "edits",
    "concurrency_limit": 1,
    "trigger_mode": "multiple",
    "show_progress": "hidden",
}


class Server:
    """Connects controls to handlers, so that each handler gets the visit with all the edits made so far."""

    def __init__(self) -> None:
        self._visit = gr.State(handlers.Visit())
        self._edits = gr.JSON([], visible=False)
        self._file = gr.JSON(visible=False)

    def on(self, triggers: Any, handler: Callable[..., Any], inputs: Any, outputs: Any, **settings: Any) -> Dependency:
        inputs = [self._visit, *inputs, self._edits]
        return gr.on(triggers, handlers.after_edits(handler), inputs, outputs, js="withEdits", **settings)

    def download(self, button: gr.Button, handler: Callable[..., Any], inputs: Any, **settings: Any) -> None:
        self.on(button.click, handler, inputs, self._file, **settings).success(None, self._file, js="saveFile")


def build() -> gr.Blocks:
    with gr.Blocks(title="bocere", fill_width=True, analytics_enabled=False, delete_cache=(300, 300)) as demo:
        server = Server()
        gr.Markdown(INTRODUCTION)
        text = gr.Textbox(label="Old English", lines=3, max_lines=12, elem_id="text")
        gr.HTML(
            "".join(f'<button class="letter">{letter}</button>' for letter in LETTERS),
            js_on_load="typeLetters(element)",
        )
        with gr.Row(elem_id="examples"):
            examples = {name: gr.Button(name, size="sm", min_width=70) for name in EXAMPLES}
        with gr.Accordion("Upload a file, or set options", open=False):
            upload = gr.File(label="Text, TEI XML, Word or CoNLL-U", file_types=list(SUFFIXES), height=140)
            options = gr.CheckboxGroup(list(handlers.OPTIONS), label="Options")
        analyse = gr.Button("Analyse", variant="primary")
        status = gr.HTML(elem_id="status")

        with gr.Tabs():
            with gr.Tab("Read") as read_tab:
                reading = gr.HTML(elem_id="reading", js_on_load="offerTrees(element)")
                read_pager = _pager("page")
            with gr.Tab("Words") as words_tab:
                words = gr.HTML(elem_id="words")
                words_pager = _pager("page")
            with gr.Tab("CoNLL-U") as conllu_tab:
                conllu = gr.HTML(elem_id="conllu")
                conllu_pager = _pager("page")
            with gr.Tab("Search"):
                _search_tab(server)
            with gr.Tab("Correct") as correct_tab:
                correction = _correct_tab(server)
        with gr.Row():
            downloads = {name: gr.Button(f"Download .{name}", size="sm", min_width=130) for name in WRITERS}

        pages = [reading, words, conllu]
        shown = [status, *pages, *correction]
        server.on(analyse.click, handlers.analyse_text, [text, options], shown, concurrency_limit=4, api_name="analyse")
        server.on(upload.upload, handlers.analyse_file, [upload, options], [*shown, upload], concurrency_limit=4)
        for name, button in examples.items():
            button.click(None, None, text, js=f"() => {json.dumps(EXAMPLES[name])}")
        for pager in (read_pager, words_pager, conllu_pager):
            for step, button in pager.items():
                server.on(button.click, partial(handlers.turn_page, step=step), [], pages, **IN_ORDER)
        for tab in (read_tab, words_tab, conllu_tab):
            server.on(tab.select, partial(handlers.turn_page, step=0), [], pages, **IN_ORDER)
        server.on(correct_tab.select, partial(handlers.move, step=0), [], correction, **IN_ORDER)
        for name, button in downloads.items():
            export = partial(handlers.export, output_format=name)
            server.download(button, export, [], api_name=f"download_{name}", **IN_ORDER)
    return demo


def _pager(unit: str) -> dict[int, gr.Button]:
    with gr.Row():
        return {
            -1: gr.Button(f"Previous {unit}", size="sm", min_width=120),
            1: gr.Button(f"Next {unit}", size="sm", min_width=120),
        }


def _search_tab(server: Server) -> None:
    fields: list[Any] = []
    for owner in ("Word", "Head"):
        with gr.Row():
            for name, example in handlers.SEARCH_FIELDS.items():
                fields.append(gr.Textbox(label=f"{owner} {name}", placeholder=example, min_width=120, max_lines=1))
    with gr.Row():
        fields.append(gr.Radio(handlers.ORDERS, value="", label="The word stands"))
        fields.append(gr.Textbox(label="Count by", placeholder="lemma, Case", max_lines=1))
    with gr.Row():
        find, save = gr.Button("Find", variant="primary"), gr.Button("Download the hits")
    results = gr.HTML(elem_id="hits")
    submitted = [field.submit for field in fields if isinstance(field, gr.Textbox)]
    server.on([find.click, *submitted], handlers.find, fields, results)
    server.download(save, handlers.export_hits, fields)


def _correct_tab(server: Server) -> list[gr.HTML]:
    tree = gr.HTML(elem_id="correction", js_on_load="offerTrees(element)")
    editor = gr.HTML(elem_id="editor", js_on_load="sendEdits(element, trigger)")
    server.on(editor.input, handlers.correction, [], tree, **IN_ORDER)
    for step, button in _pager("sentence").items():
        server.on(button.click, partial(handlers.move, step=step), [], [tree, editor], **IN_ORDER)
    return [tree, editor]


def launch(**settings: Any) -> gr.Blocks:
    demo = build()
    demo.launch(
        theme=gr.themes.Base(
            primary_hue="orange", neutral_hue="stone", font=["system-ui", "sans-serif"], font_mono=["monospace"]
        ),
        css_paths=HERE / "style.css",
        head=f"<script>{(HERE / 'page.js').read_text(encoding='utf-8')}</script>",
        max_file_size=handlers.MAX_UPLOAD_BYTES,
        footer_links=[],
        run_history=False,
        ssr_mode=False,
        state_session_capacity=handlers.MAX_VISITS,
        **settings,
    )
    return demo


if __name__ == "__main__":
    launch()
