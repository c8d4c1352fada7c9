"""What only repeats a paper or times a peer."""

from training import ROOT

RESULTS = ROOT / "experiments" / "results"
