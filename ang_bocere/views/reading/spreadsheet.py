"""A glossary as CSV: a row for each form, with all its references."""

from ang_bocere.formats.writers import format_spreadsheet
from ang_bocere.views.reading.glossary import Article, Form, Glossary

COLUMNS = ("headword", "class", "gender", "subclass", "sense", "guess", "form", "grammar", "count", "references")


def glossary_spreadsheet(glossary: Glossary) -> str:
    articles = glossary.words + glossary.names
    return format_spreadsheet(COLUMNS, (_row(article, form) for article in articles for form in article.forms))


def _row(article: Article, form: Form) -> list[object]:
    entry = [article.headword, article.word_class, article.gender, article.subclass, article.sense]
    references = ", ".join(text for text, _ in form.cite(limit=None))
    return [*entry, "yes" * article.is_guess, form.text, form.grammar, form.count, references]
