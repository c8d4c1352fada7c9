"""The reading edition and its glossary. Both are made from `Sentence`s, so corrections carry over to them."""
