"""Merge the sources into one draft for each word. Clark Hall comes first, and the others add what he lacks."""

from collections import Counter, defaultdict
from dataclasses import replace

from ang_bocere.dictionary import Dictionary
from ang_bocere.dictionary.compounds import compound_readings
from ang_bocere.dictionary.entry import make_id
from ang_bocere.dictionary.lookup import FAR, NEAR
from ang_bocere.dictionary.variants import unmark
from dataset_builder.dictionary.clark_hall import ClarkHall, Reference, read_clark_hall
from dataset_builder.dictionary.closed import read_closed_classes
from dataset_builder.dictionary.draft import Draft
from dataset_builder.dictionary.mending import mend
from dataset_builder.dictionary.other_sources import (
    Page,
    draft_of_page,
    read_inflected_forms,
    read_tichy,
    read_wiktionary,
)

OPEN_CLASSES = ("n", "v", "adj", "adv", "name", "intj")
# The highest `Reading.cost` at which two headwords are surely one word.
SAME_WORD = 2.5


class Drafts:
    """The drafts so far, by id, with a dictionary to find them in. Ids are given in the order of arrival."""

    def __init__(self) -> None:
        self.by_id: dict[str, Draft] = {}
        self.dictionary = Dictionary.from_entries([])
        self._homographs: Counter[str] = Counter()

    def add(self, draft: Draft) -> None:
        self._homographs[first := make_id(draft.headword, draft.word_class)] += 1
        draft.id = make_id(draft.headword, draft.word_class, self._homographs[first])
        self.by_id[draft.id] = draft
        self.dictionary.put(draft.to_entry())

    def spelled(self, headword: str, word_class: str, reach: int = NEAR) -> dict[Draft, float]:
        """The drafts of this class that have such a headword, with the cost of the spelling, the nearest first."""
        costs = self.dictionary.headword_costs(headword, reach)
        classes = (word_class, "pron", "num") if word_class == "adj" else (word_class,)
        ranked = sorted(costs, key=lambda entry: (costs[entry], -entry.prominence))
        return {self.by_id[entry.id]: costs[entry] for entry in ranked if entry.word_class in classes}

    def is_known_form(self, form: str) -> bool:
        return bool(self.dictionary.readings(form, NEAR))


def merge_sources() -> Drafts:
    book = read_clark_hall()
    closed, is_absorbed = read_closed_classes()
    tichy = [draft for draft in read_tichy() if not is_absorbed(draft)]
    kept = [draft for draft in mend(book, tichy) if not is_absorbed(draft)]
    cited = _follow_references(book, [*closed, *kept])
    drafts = Drafts()
    for draft in (*closed, *kept):
        drafts.add(draft)
    pages = [page for page in read_wiktionary() if not is_absorbed(draft_of_page(page))]
    listed = [(draft, form) for page in pages for draft in _merge_page(drafts, page) for form in page.forms]
    for draft in tichy:
        _merge_headword(drafts, draft)
    _add_forms(drafts, [*book.cited, *cited], listed)
    return drafts


def _follow_references(book: ClarkHall, drafts: list[Draft]) -> list[tuple[Draft, str]]:
    """Make `x = y` a spelling of y, and return the inflected forms that are referred to an entry."""
    by_headword: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_headword[draft.headword].append(draft)
    redirected = {reference.word: reference for reference in book.references if reference.is_spelling}

    def targets(reference: Reference) -> list[Draft]:
        if reference.target not in by_headword:
            reference = redirected.get(reference.target, reference)
        found = by_headword.get(reference.target, [])
        found = [draft for draft in found if book.sense_numbers.get(draft) == reference.sense] or found
        is_gangan = reference.word.endswith("gangan") and reference.target.endswith("gān")
        return [draft for draft in found if draft.sources[0] != "closed" and not is_gangan]

    forms = []
    for reference in book.references:
        for draft in targets(reference):
            if reference.is_spelling and (draft.word_class != "v" or reference.word.endswith("n")):
                draft.spellings.append(reference.word)
                if draft.word_class == "v":
                    for prefixed in by_headword.get("ge" + draft.headword, ()):
                        prefixed.spellings += ["ge" + reference.word] * (prefixed.verb_class == draft.verb_class)
            else:
                forms.append((draft, reference.word))
    return forms


def _merge_page(drafts: Drafts, page: Page) -> list[Draft]:
    """Wiktionary gives the usual sense first, where Clark Hall often gives the oldest.

    Returns the page's draft, unless it holds several words.
    """
    senses = "; ".join(page.senses)
    costs = {draft: cost for word in page.headwords for draft, cost in drafts.spelled(word, page.word_class).items()}
    if not costs:
        costs = drafts.spelled(page.headwords[0], page.word_class, FAR)
        costs = {draft: cost for draft, cost in costs.items() if draft.shares_sense(senses)}
    if not costs:
        return _add_page(drafts, page)
    matched: list[Draft] = []
    for sense in page.senses:
        draft = next((draft for draft in costs if draft.shares_sense(sense)), None)
        draft = draft or (next(iter(costs)) if len(costs) == 1 else None)
        if draft and draft not in matched:
            if draft.sources[0] != "closed":
                draft.prominence += 1 if matched else 2
                draft.gloss = draft_of_page(page._replace(senses=[sense])).gloss or draft.gloss
            draft.senses = f"{draft.senses[:150]} || {sense}"
            draft.sources.append("wiktionary")
            matched.append(draft)
    return matched if len(costs) == 1 else []


def _add_page(drafts: Drafts, page: Page) -> list[Draft]:
    draft = draft_of_page(page)
    if page.word_class not in OPEN_CLASSES or (page.word_class == "name") != draft.headword[0].isupper():
        return []
    # A participle, an adverb's degree or a declined form is no word of its own.
    readings = drafts.dictionary.readings(draft.headword, NEAR)
    if page.word_class in ("adj", "adv") and any("Part" in r.cells or "Cmp" in r.cells for r in readings):
        return []
    if page.word_class == "v":
        plain = _plain_verb(drafts, draft.headword)
        draft.verb_class = plain.verb_class if plain else "weak"
    drafts.add(draft)
    return [draft]


def _plain_verb(drafts: Drafts, headword: str) -> Draft | None:
    """The longest verb that ends this one."""
    endings = (headword[cut:] for cut in range(1, len(headword) - 2))
    return next((draft for ending in endings for draft, cost in drafts.spelled(ending, "v").items() if cost < 1), None)


def _merge_headword(drafts: Drafts, draft: Draft) -> None:
    """Bosworth-Toller has many spellings of one word, and no glosses here, so only clear compounds are added."""
    costs = {
        found: cost for found, cost in drafts.spelled(draft.headword, draft.word_class).items() if cost < SAME_WORD
    }
    if costs:
        nearest = [found for found in costs if costs[found] == min(costs.values())]
        fitting = [found for found in nearest if not draft.genders or set(draft.genders) & set(found.genders)]
        for found in fitting or nearest:
            found.genders = found.genders or draft.genders * (found.word_class == "n")
            found.sources.append("tichy")
        # Which of several homographs the id belongs to, the list does not say.
        if len(fitting) == 1 and (not fitting[0].bosworth_toller or fitting[0].headword == draft.headword):
            fitting[0].bosworth_toller = draft.bosworth_toller
    elif draft.word_class in OPEN_CLASSES and not drafts.dictionary.readings(draft.headword):
        _add_compound(drafts, draft)


def _add_compound(drafts: Drafts, draft: Draft) -> None:
    compounds = [
        reading
        for reading in compound_readings(drafts.dictionary, draft.headword)
        if reading.entry.word_class == draft.word_class and reading.standard == reading.entry.headword
        if not reading.is_levelled and not reading.is_variant
    ]
    if compounds:
        entry = min(compounds, key=lambda r: (r.cost, r.standard != draft.headword, -r.entry.prominence)).entry
        if not drafts.is_known_form(entry.headword):
            drafts.add(
                replace(
                    draft,
                    headword=entry.headword,
                    gloss=entry.gloss,
                    genders=list(entry.genders),
                    verb_class=entry.verb_class,
                    labels=[label for label in entry.labels if label == "plural"],
                )
            )


def _add_forms(drafts: Drafts, cited: list[tuple[Draft, str]], listed: list[tuple[Draft, str]]) -> None:
    """Add the forms that the rules miss. Generated tables have errors, so theirs count only if no word has them."""
    for draft, form in cited:
        if draft.id and all(r.entry.id != draft.id for r in drafts.dictionary.readings(form, NEAR)):
            draft.forms.append(f"{form}:")
    by_norm = defaultdict(list)
    for draft in drafts.by_id.values():
        by_norm[unmark(draft.headword), draft.word_class].append(draft)
    for lemma, word_class, form, source in dict.fromkeys(read_inflected_forms()):
        if len(found := by_norm[unmark(lemma), word_class]) == 1:
            found[0].sources.append(source)
            listed.append((found[0], form))
    for draft, form in dict.fromkeys(listed):
        is_open = draft.sources[0] != "closed"
        if is_open and form.isalpha() and form not in ("singular", "plural") and not drafts.is_known_form(form):
            draft.forms.append(f"{form.lower()}:")
