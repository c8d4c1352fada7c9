"""From pinned sources to normalised, split and decontaminated datasets."""
