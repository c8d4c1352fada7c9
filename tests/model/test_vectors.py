import floret
import numpy as np

from ang_bocere.model import vectors
from support import BASE


def test_lookup_agrees_with_floret(tmp_path):
    (tmp_path / "text").write_text(f"{BASE}\n" * 20, encoding="utf-8")
    model = floret.train_unsupervised(
        str(tmp_path / "text"),
        mode="floret",
        hashCount=vectors.HASH_COUNT,
        minn=vectors.MIN_NGRAM,
        maxn=vectors.MAX_NGRAM,
        bucket=500,
        dim=32,
        thread=1,
        verbose=0,
    )
    # So little text leaves most rows at zero.
    matrix = np.random.default_rng(0).normal(size=model.get_input_matrix().shape).astype(np.float32)
    model.set_matrices(matrix, model.get_output_matrix())
    table = matrix[-500:]
    words = ["cyning", "þegnas", "unþeawfæstlice", "a"]
    ours = vectors.SubwordVectors((table * 127 / np.abs(table).max()).round().astype(np.int8))(words)
    theirs = np.array([model.get_word_vector(word) for word in words])
    assert ((ours * theirs).sum(axis=1) / np.linalg.norm(theirs, axis=1)).min() > 0.99
