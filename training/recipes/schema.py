"""A recipe: everything that decides what a run trains."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

LayerName = Literal["lemma", "upos", "xpos", "feats", "syntax", "entity"]
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [] if value is None else [value])
# TOML has no null, so `false` takes away a setting that another recipe gave.
Removable = BeforeValidator(lambda value: None if value is False else value)


def check_hub_language(code: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}|multilingual", code):
        raise ValueError(f'the Hub takes no language {code!r}; give a lower-case ISO 639 code, such as "sco"')
    return code


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Treebank(Section):
    """Annotated texts, and how to prepare them. `words` and `repeat` bear only on what is trained on.

    Without `test`, a text of `corpus` gives its test part to training.
    """

    files: Path
    tagset: Path | None = None
    harmonise: Path | None = None
    layers: list[LayerName] = list(get_args(LayerName))
    lenient: bool = False
    words: NonNegativeInt | None = None
    repeat: PositiveInt = 1
    test: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"files": value}


Treebanks = Annotated[list[Treebank], OneOrMore]
Paths = Annotated[list[Path], OneOrMore]


class Data(Section):
    """The trainer splits `corpus` itself, and adds its parts to `train`, `validation` and `test`.

    `silver_teacher` is a recipe. Its model, and not the released one, then labels the file `silver.conllu`.
    """

    builtin: Annotated[list[str], OneOrMore] = []
    silver_teacher: str | None = None
    corpus: Treebanks = []
    train: Treebanks = []
    validation: Treebanks = []
    test: Treebanks = []
    words: PositiveInt | None = None
    folds: int | None = Field(default=None, ge=2, le=100)
    fold: PositiveInt | None = None
    text: Paths = []
    extra_text: Paths = []
    spelling_variants: float = Field(default=0, ge=0, le=1)
    text_only: bool = False
    dictionary: Annotated[Path | None, Removable] = None
    network_dictionary: Annotated[Path | None, Removable] = None
    spelling: Path | None = None
    labels_from: Path | None = None
    numeral_relations: list[str] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.corpus and not (self.train and self.validation):
            raise ValueError("give `corpus`, or both `train` and `validation`")
        if self.folds and not self.corpus:
            raise ValueError("`folds` divides `corpus`, so give one")
        if (self.fold or 0) > (self.folds or 0):
            raise ValueError("`fold` must be a number from 1 to `folds`")
        if self.text_only and not (self.text or self.extra_text):
            raise ValueError("`text_only` needs some `text`")
        return self


class Scoring(Section):
    """`raw` input is running text, and `given` is the gold tokens and sentences."""

    input: Literal["raw", "given"] = "raw"


class Vectors(Section):
    rows: PositiveInt = 40_000
    width: PositiveInt = 128
    epochs: PositiveInt = 12
    window: PositiveInt = 3


class Embedding(Section):
    words: PositiveInt = 8_000
    word_width: PositiveInt = 64
    character_width: PositiveInt = 32
    filters: PositiveInt = 160
    width: PositiveInt = 256


class Schedule(Section):
    """Training ends after `epochs` or `max_steps`, whichever comes first. `seed` replaces the recipe's."""

    epochs: PositiveInt = 30
    max_steps: Annotated[PositiveInt | None, Removable] = None
    batch_tokens: PositiveInt = 500
    learning_rate: PositiveFloat = 2e-3
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: float = Field(default=0.33, ge=0, lt=1)
    muon: bool = False
    seed: int | None = None


class Shape(Section):
    """`one_way_depth` layers keep the two directions apart, so that they can be a language model."""

    hidden_width: PositiveInt = 192
    depth: PositiveInt = 2
    one_way_depth: int = Field(default=0, ge=0)
    head_width: PositiveInt = 128


class Network(Shape, Schedule):
    pass


class Teachers(Network):
    count: PositiveInt = 1
    segmenter_epochs: PositiveInt = 5


class Distilled(Network):
    """`gold_repeats` is how often an epoch holds the gold sentences, beside one pass over the silver."""

    gold_repeats: PositiveInt = 1


class Student(Distilled):
    silver_syntax: bool = True


class Finishing(Schedule):
    """The student's last epochs, on the gold sentences alone. An arc that crosses counts `crossing_weight` times."""

    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 1e-3
    crossing_weight: PositiveFloat = 1


class Segmenting(Distilled):
    epochs: PositiveInt = 15
    hidden_width: PositiveInt = 96
    head_width: PositiveInt = 64
    dropout: float = Field(default=0.2, ge=0, lt=1)


class Start(Section):
    """`model` gives its weights, shape and vectors. `vectors` is a model or a word2vec text file."""

    model: Path | None = None
    vectors: Path | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.model and self.vectors:
            raise ValueError("a model brings its own vectors; give `model` or `vectors`")
        return self


class Noise(Section):
    """The share of training sentences that lose or change each thing."""

    lower_case: float = 0.04
    no_punctuation: float = 0.04
    bare: float = 0.1
    pointing: float = 0.05
    capitals: float = 0.03
    gaps: float = 0.02
    respelled_words: float = 0.05
    respellings: list[tuple[str, str]] = []


class Source(Section):
    title: str
    licence: str
    credit: str = ""
    url: str = ""


class BaseRecipe(Section):
    """What any architecture is trained and scored on."""

    name: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    language: str = "xx"
    seed: int = 0
    data: Data
    sources: list[Source] = []
    noise: Noise = Noise()
    scoring: Scoring = Scoring()

    @model_validator(mode="after")
    def _check_variants(self) -> Self:
        if self.data.spelling_variants and not self.noise.respellings:
            raise ValueError("`data.spelling_variants` needs the rules of `noise.respellings`")
        return self


class Recipe(BaseRecipe):
    """A bocere model. Without `teachers`, the student learns from the gold data alone."""

    hub_language: Annotated[str, AfterValidator(check_hub_language)] | None = None
    start: Start = Start()
    vectors: Annotated[Vectors | None, Removable] = Vectors()
    embedding: Embedding = Embedding()
    pretraining: Annotated[Schedule | None, Removable] = None
    teachers: Annotated[Teachers | None, Removable] = None
    student: Student = Student()
    finishing: Annotated[Finishing | None, Removable] = None
    segmenter: Segmenting = Segmenting()
    tag_neighbours: NonNegativeInt = 0
    valid_trees: bool = False
    agreement: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.start.model and (self.pretraining or self.teachers):
            raise ValueError("`start.model` takes the place of `pretraining` and `teachers`; set them to false")
        first, network = ("teachers", self.teachers) if self.teachers else ("student", self.student)
        if self.pretraining and not network.one_way_depth:
            raise ValueError(f"`pretraining` trains the one-way layers; set `{first}.one_way_depth` to 1 or more")
        if self.tag_neighbours and not (self.vectors or self.start.model or self.start.vectors):
            raise ValueError("`tag_neighbours` finds its neighbours by their vectors, so keep `vectors`")
        return self


class MobileBert(Schedule):
    """Masked-word pretraining. `config` holds arguments of `transformers.MobileBertConfig`."""

    vocabulary: PositiveInt = 4_000
    dropout: float = Field(default=0, ge=0, lt=1)
    config: dict[str, Any] = {}


class Spacy(Section):
    """`configs` are laid in order over spaCy's defaults. `overrides` are as on the command line of `spacy train`."""

    configs: Paths
    overrides: dict[str, Any] = {}
    max_steps: PositiveInt
    floret: Vectors | None = None
    pretraining_steps: NonNegativeInt = 0
    mobilebert: MobileBert | None = None


class SpacyRecipe(BaseRecipe):
    """A pipeline of spaCy's own components, to compare with."""

    spacy: Spacy

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.scoring.input != "raw":
            raise ValueError("spaCy pipelines are scored on `raw` input only")
        if (self.spacy.pretraining_steps or self.spacy.mobilebert) and not (self.data.text or self.data.extra_text):
            raise ValueError("pretraining needs `data.text`")
        return self
