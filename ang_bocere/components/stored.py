"""spaCy's serialisation contract, for a component whose state is a few files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import srsly

Model = TypeVar("Model")


class Stored(Generic[Model]):
    """Keeps the files as it read them, so that saving is exact and a pickle needs no live model."""

    FILES: tuple[str, ...]
    files: dict[str, bytes]
    model: Model

    def build(self, files: Mapping[str, bytes]) -> Model:
        raise NotImplementedError

    def load(self, files: Mapping[str, bytes]) -> Self:
        self.files = dict(files)
        self.model = self.build(files)
        return self

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        Path(path).mkdir(exist_ok=True)
        for name, content in self.files.items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, **kwargs: Any) -> Self:
        return self.load({name: Path(path, name).read_bytes() for name in self.FILES})

    def to_bytes(self, **kwargs: Any) -> bytes:
        return srsly.msgpack_dumps(self.files)

    def from_bytes(self, data: bytes, **kwargs: Any) -> Self:
        return self.load(srsly.msgpack_loads(data))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "model"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.load(self.files)
