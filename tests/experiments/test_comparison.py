from experiments.baselines import BOCERE, SPACY
from experiments.benchmarks import comparison
from experiments.benchmarks.trial import Timing, Trial, run_trial
from support import BASE


def test_a_peer_is_timed_at_its_fastest_setting(tmp_path, monkeypatch):
    def run(system, folder, trial):
        is_best = trial.settings == {"batch_size": 64, "blis": False}
        return Timing(1 if system == BOCERE else 2 if is_best else 5, [0.001], [])

    monkeypatch.setattr(comparison, "run_trial", run)
    monkeypatch.setattr(comparison, "paragraphs", lambda data, words: ["Se cyning com ham"])
    monkeypatch.setattr(comparison, "sentences", lambda data, count: [])
    row = comparison.compare_speed([comparison.Entrant(SPACY, tmp_path)], tmp_path)[SPACY.title]
    assert (row["tokens_per_second"], row["times_slower"]) == (2, 2)
    assert row["tried"][0]["settings"] == {"batch_size": 64, "blis": False}


def test_a_trial_times_each_sentence_and_returns_the_analyses():
    timing = run_trial(BOCERE, None, Trial({}, [BASE, BASE], (BASE,), wants_conllu=True))
    assert len(timing.sentence_seconds) == 1
    assert ["\tcyning\tNOUN\t" in text for text in timing.conllu] == [True, True]
