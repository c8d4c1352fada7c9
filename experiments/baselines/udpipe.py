"""UDPipe 1 with its default options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ufal import udpipe

from experiments.baselines import Analyse


def build(data: Path, out: Path) -> None:
    sets = [_read(data / f"{split}.conllu") for split in ("train", "validation")]
    default = udpipe.Trainer.DEFAULT
    (out / "model.udpipe").write_bytes(udpipe.Trainer.train("morphodita_parsito", *sets, default, default, default))


def load(out: Path) -> Analyse:
    model = udpipe.Model.load(str(out / "model.udpipe"))

    def analyse(texts: list[str]) -> Callable[[], list[str]]:
        pipeline = udpipe.Pipeline(model, "tokenize", udpipe.Pipeline.DEFAULT, udpipe.Pipeline.DEFAULT, "conllu")
        results = [pipeline.process(text) for text in texts]
        return lambda: results

    return analyse


def _read(path: Path) -> Any:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(path.read_text(encoding="utf-8"))
    sentences = udpipe.Sentences()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences
