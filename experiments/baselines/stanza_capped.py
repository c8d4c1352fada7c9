"""Stanza's default networks with our floret vectors. Its steps are capped, to fit one core."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import stanza
import torch
from stanza.models import lemmatizer, parser, tagger, tokenizer
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX
from stanza.utils.datasets import prepare_tokenizer_data

import ang_bocere
from ang_bocere.model.features import Featurizer
from ang_bocere.scoring.evaluation import documents, running_text
from ang_bocere.ud.conllu import read_conllu
from dataset_builder.sources.texts import folded_words
from experiments.baselines import Analyse

STEPS = {"tokenize": 1500, "pos": 1000, "depparse": 1000}
LEMMA_EPOCHS = 4
VECTOR_LENGTH = 4


def build(data: Path, out: Path) -> None:
    train, dev = data / "train.conllu", data / "validation.conllu"
    for path in (train, dev):
        text = out / f"{path.stem}.txt"
        text.write_text("".join(f"{running_text(part)}\n\n" for part in documents(read_conllu(path))), "utf-8")
        labels = [f"{out / path.stem}.{suffix}" for suffix in ("labels", "json")]
        prepare_tokenizer_data.main([str(text), str(path), "-o", labels[0], "-m", labels[1]])
    _write_vectors(out, [*(data / "text").glob("*.txt"), out / "train.txt"])

    shared = {"train_file": train, "eval_file": dev}
    neural = shared | {"lang": "ang", "wordvec_pretrain_file": out / "vectors.pt", "eval_interval": STEPS["pos"] // 4}
    tokenizing = {
        "lang": "ang",
        "steps": STEPS["tokenize"],
        "txt_file": out / "train.txt",
        "label_file": out / "train.labels",
        "dev_txt_file": out / "validation.txt",
        "dev_label_file": out / "validation.labels",
        "dev_conll_gold": dev,
        "mwt_json_file": out / "validation.json",
        "conll_file": out / "tokenized.conllu",
    }
    settings = {
        tokenizer: ("tokenize", tokenizing),
        lemmatizer: ("lemma", shared | {"num_epoch": LEMMA_EPOCHS, "output_file": out / "lemmatised.conllu"}),
        tagger: ("pos", neural | {"max_steps": STEPS["pos"], "batch_size": 24}),
        parser: ("depparse", neural | {"max_steps": STEPS["depparse"], "batch_size": 450}),
    }
    for module, (name, options) in settings.items():
        if not (out / f"{name}.pt").exists():
            options = {"mode": "train", "shorthand": "ang_gold", "save_dir": out, "save_name": f"{name}.pt", **options}
            module.main(["--cpu", *(part for key, value in options.items() for part in (f"--{key}", str(value)))])


def load(out: Path, **batch_sizes: int) -> Analyse:
    names = ("tokenize", "pos", "lemma", "depparse")
    paths = {f"{name}_model_path": str(out / f"{name}.pt") for name in names}
    paths |= {f"{name}_pretrain_path": str(out / "vectors.pt") for name in ("pos", "depparse")}
    (out / "resources.json").write_text(json.dumps({}))
    nlp = stanza.Pipeline(
        "ang",
        str(out),
        processors=",".join(names),
        download_method=None,
        allow_unknown_language=True,
        verbose=False,
        **paths,
        **batch_sizes,
    )

    def analyse(texts: list[str]) -> Callable[[], list[str]]:
        documents = nlp.bulk_process(texts)
        return lambda: [f"{document:C}\n\n" for document in documents]

    return analyse


def _write_vectors(out: Path, texts: list[Path]) -> None:
    folder = ang_bocere.WEIGHTS / "analyser"
    featurizer = Featurizer.from_files({name: (folder / name).read_bytes() for name in Featurizer.FILES})
    words = sorted({word for path in texts for word in folded_words(path.read_text(encoding="utf-8"))})
    vectors = VECTOR_LENGTH * featurizer.vectors(words)
    table = np.vstack([np.zeros((len(VOCAB_PREFIX), vectors.shape[1]), np.float32), vectors])
    Pretrain(vocab=PretrainedWordVocab(words, lower=True), emb=torch.from_numpy(table)).save(str(out / "vectors.pt"))
