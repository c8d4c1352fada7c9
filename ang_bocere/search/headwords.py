"""The dictionary's headwords for a lemma as it was typed."""


def find_headwords(typed: str) -> list[str]:
    return []
