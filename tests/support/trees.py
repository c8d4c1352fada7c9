"""Random dependency trees."""

from hypothesis import strategies as st


@st.composite
def heads_of_a_tree(draw, max_words=8):
    order = draw(st.permutations(range(1, draw(st.integers(1, max_words)) + 1)))
    heads = {word: draw(st.sampled_from(order[:index])) if index else 0 for index, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]
