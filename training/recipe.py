"""A recipe: everything that decides what a run trains."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from ang_bocere.errors import InputError
from ang_bocere.formats.files import read_text

RECIPES = Path(__file__).with_name("recipes")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Data(Section):
    """Paths are relative to the recipe or, with `builtin`, to the files that `dataset_builder` writes."""

    builtin: str | None = None
    train: list[Path]
    validation: Path
    text: list[Path] = []
    dictionary: Path | None = None
    spelling: Path | None = None
    labels_from: Path | None = None
    numeral_relations: list[str] = []

    @property
    def files(self) -> list[Path]:
        optional = [self.dictionary, self.spelling, self.labels_from]
        return [*self.train, self.validation, *self.text, *filter(None, optional)]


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
    epochs: PositiveInt
    batch_tokens: PositiveInt = 500
    learning_rate: PositiveFloat = 2e-3
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: float = Field(default=0.33, ge=0, lt=1)
    muon: bool = False


class Network(Schedule):
    """`one_way_depth` layers keep the two directions apart, so that they can be a language model."""

    hidden_width: PositiveInt = 192
    depth: PositiveInt = 2
    one_way_depth: int = Field(default=0, ge=0)
    head_width: PositiveInt = 128


class Teachers(Network):
    count: PositiveInt = 1
    segmenter_epochs: PositiveInt = 5


class Student(Network):
    """`gold_repeats` is how often an epoch holds the gold sentences, beside one pass over the silver."""

    gold_repeats: PositiveInt = 1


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


class Recipe(Section):
    """Without `teachers`, the student learns from the gold data alone."""

    name: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    language: str
    seed: int = 0
    data: Data
    sources: list[Source] = []
    vectors: Vectors = Vectors()
    embedding: Embedding = Embedding()
    noise: Noise = Noise()
    pretraining: Schedule | None = None
    teachers: Teachers | None = None
    student: Student
    segmenter: Student


def find_recipe(name: str) -> Path:
    """A recipe by its path, or by its name in `training/recipes`."""
    shipped = RECIPES / f"{name}.toml"
    return shipped if shipped.is_file() and not Path(name).is_file() else Path(name)


def load_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(_read_settings(path))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def _read_settings(path: Path) -> dict[str, Any]:
    """A recipe's settings, laid section by section over those of the recipe that it `extends`."""
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: is not TOML: {error}") from None
    if "extends" not in settings:
        return settings
    base = _read_settings(find_recipe(settings.pop("extends")))
    return base | {k: base.get(k, {}) | v if isinstance(v, dict) else v for k, v in settings.items()}
