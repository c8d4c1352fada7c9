"""The lines of CoNLL-U in a DuckDB table, which reads them many times faster than Python and holds them compactly."""

import glob
import threading
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np

from ang_bocere.search.column import Column, Mask, Positions
from ang_bocere.ud.conllu import COLUMNS, format_conllu
from ang_bocere.ud.sentence import NO_SPACE, Sentence

CELLS = [name.lower() for name in COLUMNS]
NO_HEAD = -1
BATCH_SENTENCES = 2000
# What does not fit goes to a scratch folder, so memory grows little with the corpus. Each thread needs its own share.
_SETTINGS = {"memory_limit": "200MB", "threads": "2", "max_temp_directory_size": "16GB"}

# A word's line is known by its ID. These stand for the other lines.
_BEFORE_WORD, _AFTER_WORD, _UNREADABLE = 0, -1, -2
_KIND = f"""CASE
    WHEN id ^@ '#' THEN {_BEFORE_WORD}
    WHEN contains(id, '-') OR id ^@ '0.' THEN {_BEFORE_WORD}
    WHEN contains(id, '.') THEN {_AFTER_WORD}
    ELSE coalesce(try_cast(id AS INTEGER), {_UNREADABLE}) END"""
# A line that is short of a cell or of a layer, or that a spreadsheet has quoted, needs the full reader.
_IS_PLAIN = """coalesce(CASE
    WHEN id ^@ '#' THEN form IS NULL
    WHEN contains(id, '-') OR contains(id, '.') THEN misc IS NOT NULL
    ELSE NOT (lemma ^@ '_' OR upos ^@ '_' OR deprel ^@ '_' OR feats ^@ '"' OR misc ^@ '"' OR suffix(misc, ' ')
        OR form ^@ '"' AND form <> '"' OR lemma ^@ '"' AND lemma <> '"' OR (head = '0') <> (deprel = 'root'))
    END, false)"""
_FILE_LINES = f"""FROM read_csv(?, columns = {dict.fromkeys(CELLS, "VARCHAR")},
    delim = '\t', quote = '', escape = '', header = false, null_padding = true, auto_detect = false,
    compression = 'none', hive_partitioning = false, buffer_size = 8000000)"""
_TEXT_LINES = f"""SELECT {", ".join(f"cells[{n}]" for n in range(1, len(CELLS) + 1))}
    FROM (SELECT string_split(line, '\t') AS cells FROM (SELECT unnest(string_split(?, '\n')) AS line) WHERE line <> '')
"""
_DATASET_CELLS = ["tokens", "lemmas", "upos", "xpos", "feats", "head::VARCHAR[]", "deprel", "['_' FOR _ IN tokens]"]
_DATASET_LINES = f"""SELECT
    unnest(['# sent_id = ' || sent_id, '# text = ' || text] || range(1, len(tokens) + 1)::VARCHAR[]),
    {", ".join(f"unnest([NULL, NULL] || {cells})" for cells in [*_DATASET_CELLS, "misc"])}
    FROM read_parquet(?, hive_partitioning = false)"""
# Storing text is most of the cost of loading. So these cells are kept in a shorter way, and written out again.
_STORED = {
    "id": "CASE WHEN kind <= 0 THEN id END",
    "head": f"greatest({NO_HEAD}, CASE WHEN head <> '_' THEN try_cast(head AS INTEGER) END)",
    "deps": "nullif(deps, '_')",
}
_RESTORED = {
    "id": "coalesce(id, kind::VARCHAR)",
    "head": f"CASE WHEN head > {NO_HEAD} THEN head::VARCHAR WHEN form NOT NULL THEN '_' END",
    "deps": "CASE WHEN form NOT NULL THEN coalesce(deps, '_') END",
}


@dataclass(frozen=True)
class Block:
    """Sentences that were stored together: each word's row, ID and HEAD, and each sentence's first and last row."""

    rows: Positions
    ids: Positions
    heads: Positions
    first_rows: Positions
    last_rows: Positions

    def __len__(self) -> int:
        return len(self.first_rows)

    def holds_trees(self) -> bool:
        """Whether each sentence's words are numbered from 1, and all lead to its one root."""
        index = np.arange(len(self.ids), dtype=np.int32)
        starts = self.ids == 1
        if not starts[:1].all() or not (starts[1:] | (np.diff(self.ids) == 1)).all():
            return False
        lengths = np.diff(index[starts], append=len(index))
        if (self.heads == NO_HEAD).any() or (self.heads > np.repeat(lengths, lengths)).any():
            return False
        is_root = self.heads == 0
        above = np.where(is_root, index, index - self.ids + self.heads)
        for _ in range(int(lengths.max(initial=0)).bit_length()):
            above = above[above]
        return bool(is_root.sum() == starts.sum() and is_root[above].all())


class Store:
    """Lines are added and never changed. Once they are all there, any thread may read them."""

    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="bocere-", ignore_cleanup_errors=True)
        self._database = duckdb.connect(config={**_SETTINGS, "temp_directory": self._scratch.name})
        columns = (f"{name} {'INTEGER' if name == 'head' else 'VARCHAR'}" for name in CELLS)
        self._database.execute(f"CREATE TABLE lines (kind INTEGER, {', '.join(columns)})")
        self._size = 0
        self._encoding = threading.Lock()

    def connect(self) -> duckdb.DuckDBPyConnection:
        cursor = self._database.cursor()
        cursor.execute("SET enable_progress_bar = false")
        return cursor

    def add_plain_file(self, path: Path) -> Block | None:
        """Add a file of sound, fully annotated CoNLL-U in UTF-8. Any other is left to the full reader."""
        return self._add_plain(_FILE_LINES, literal_path(path))

    def add_plain_text(self, text: str) -> Block | None:
        """The same for CoNLL-U in memory."""
        return self._add_plain(_TEXT_LINES, text)

    def _add_plain(self, lines: str, source: str) -> Block | None:
        try:
            self._insert(lines, source, f"CASE WHEN {_IS_PLAIN} THEN {_KIND} ELSE {_UNREADABLE} END")
        except duckdb.Error:
            return None
        block, is_readable = self._new_block()
        return block if is_readable and len(block) and block.holds_trees() else None

    def add_sentences(self, sentences: Iterable[Sentence]) -> Block:
        # A faulty sentence would be written with its own lines, and not as it was understood.
        stream = (Sentence(sentence.words, sentence.comments, sentence.extras) for sentence in sentences)
        try:
            while batch := list(islice(stream, BATCH_SENTENCES)):
                self._insert(_TEXT_LINES, format_conllu(batch).encode(errors="replace").decode())
        finally:
            # The lines of a file that failed halfway must not pass for the start of the next.
            block, _ = self._new_block()
        return block

    def add_dataset(self, path: Path) -> Block:
        """Add a Parquet file with a row for each sentence."""
        self._insert(_DATASET_LINES, literal_path(path))
        return self._new_block()[0]

    def _insert(self, lines: str, source: str, kind: str = _KIND) -> None:
        cells = ", ".join(_STORED.get(name, name) for name in CELLS)
        known = f"SELECT {kind} AS kind, * FROM ({lines}) AS given({', '.join(CELLS)})"
        with self.connect() as cursor:
            cursor.execute(f"INSERT INTO lines SELECT kind, {cells} FROM ({known})", [source])

    def _new_block(self) -> tuple[Block, bool]:
        """The lines that were added last, and whether they could all be read."""
        start = self._size
        with self.connect() as cursor:
            found = cursor.execute(f"SELECT kind, head FROM lines WHERE rowid >= {start}").fetchnumpy()
        kinds, heads = map(np.asarray, found.values())
        self._size += len(kinds)
        rows = np.arange(start, self._size, dtype=np.int32)
        is_word = kinds > 0
        closing = rows[kinds != _BEFORE_WORD]
        openings = np.searchsorted(closing, rows[kinds == 1])
        last_rows = np.concatenate([closing[openings[1:] - 1], closing[-1:]])
        first_rows = np.concatenate([rows[:1], last_rows + 1])[: len(last_rows)]
        return Block(rows[is_word], kinds[is_word], heads[is_word], first_rows, last_rows), _UNREADABLE not in kinds

    def column(self, name: str) -> Column:
        """One of `CELLS`, for every row. Code 0 is the empty string, which comments have."""
        with self._encoding, self.connect() as cursor:
            cursor.execute(
                f"CREATE OR REPLACE TYPE cell AS ENUM (SELECT DISTINCT {name} FROM lines WHERE {name} NOT NULL)"
            )
            ((values,),) = cursor.execute("SELECT enum_range(NULL::cell)").fetchall()
            query = f"SELECT coalesce(enum_code({name}::cell)::INTEGER + 1, 0) FROM lines"
            (codes,) = cursor.execute(query).fetchnumpy().values()
        return Column(["", *(_normal(value.strip()) for value in values)], np.asarray(codes))

    def cells(self, name: str, rows: Positions) -> Column:
        """One of `CELLS`, for each of some rows."""
        return self._pick(f"trim({name})", rows)

    def misc(self, key: str, rows: Positions) -> Column:
        """The value of a key in MISC, for each of some rows."""
        return self._pick("regexp_extract(misc, '(?:^|\\|)' || regexp_escape(?) || '=([^|]*)', 1)", rows, key)

    def _pick(self, value: str, rows: Positions, *parameters: str) -> Column:
        query = f"SELECT rowid, {value} FROM lines SEMI JOIN wanted ON lines.rowid = wanted.row WHERE misc NOT NULL"
        numbers = {"": 0}
        # The last place is that of row -1, which stands for no row.
        codes = np.zeros(self._size + 1, np.int32)
        with self.connect() as cursor:
            cursor.register("wanted", {"row": rows})
            cursor.execute(query, parameters)
            while batch := cursor.fetchmany(50_000):
                codes[[row for row, _ in batch]] = [numbers.setdefault(value, len(numbers)) for _, value in batch]
        return Column(list(map(_normal, numbers)), codes[rows])

    def misc_keys(self) -> list[str]:
        query = "SELECT DISTINCT unnest(regexp_extract_all(misc, '(?:^|\\|)([^|=]+)=', 1)) FROM lines"
        with self.connect() as cursor:
            return [key for (key,) in cursor.execute(query).fetchall()]

    def lacks_space(self) -> Mask:
        """For every row, whether the next token is joined to it."""
        query = f"""SELECT CASE WHEN contains(misc, '{NO_SPACE}') THEN contains('|' || misc || '|', '|{NO_SPACE}|')
            ELSE false END FROM lines"""
        with self.connect() as cursor:
            (joined,) = cursor.execute(query).fetchnumpy().values()
        return np.asarray(joined, bool)

    def comments(self, key: str) -> tuple[Positions, list[str]]:
        """The rows and the values of the comments `# key = value`."""
        query = """SELECT rowid::INTEGER, nfc_normalize(trim(substr(id, strpos(id, '=') + 1))) FROM lines
            WHERE contains(id, $key) AND regexp_matches(id, '^#\\s*' || regexp_escape($key) || '\\s*=')"""
        with self.connect() as cursor:
            rows, values = cursor.execute(query, {"key": key}).fetchnumpy().values()
        return np.asarray(rows), values.tolist()

    def lines(self, first_row: int, last_row: int) -> list[str]:
        cells = ", ".join(_RESTORED.get(name, name) for name in CELLS)
        query = f"SELECT concat_ws('\t', {cells}) FROM lines WHERE rowid BETWEEN {first_row} AND {last_row}"
        with self.connect() as cursor:
            return [line for (line,) in cursor.execute(query).fetchall()]


def literal_path(path: Path) -> str:
    """DuckDB takes a path for a pattern, or for an address."""
    return glob.escape(str(path.absolute()))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)
