"""Speed, memory and baselines. Run them on an idle machine."""
