"""The spaCy language `ang`: spelling, the tokenizer, layout and references."""
