from hypothesis import given
from hypothesis import strategies as st

from spacy_lecove.encoders.wordpieces import MAX_PIECES_PER_WORD, windows
from spacy_lecove.text.nearby import nearby_pairs
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.text.words import split_words


@given(st.text())
def test_sentences_cover_the_text_in_order(text):
    assert "".join("".join(text[a:b] for a, b in split_sentences(text)).split()) == "".join(
        text.split()
    )


@given(st.text())
def test_words_are_in_order_and_never_empty(text):
    words = split_words(text, 0, len(text), lambda word: True)
    edges = [edge for word in words for edge in (word.start, word.end)]
    assert edges == sorted(edges)
    assert all(word.text and word.start < word.end for word in words)


@given(st.lists(st.integers(1, MAX_PIECES_PER_WORD), min_size=1, max_size=300))
def test_windows_keep_each_word_once(lengths):
    found, numbers = list(windows(lengths, 94)), list(range(len(lengths)))
    assert [n for window in found for n in numbers[window.read][window.keep]] == numbers
    assert all(sum(lengths[window.read]) <= 94 for window in found)


@given(st.lists(st.integers(0, 30), max_size=30).map(sorted), st.integers(1, 4))
def test_nearby_pairs_match_their_definition(keys, window):
    ranks = [sorted(set(keys)).index(key) for key in keys]
    expected = [
        (i, j) for i, a in enumerate(ranks) for j, b in enumerate(ranks) if 0 < b - a <= window
    ]
    assert list(zip(*nearby_pairs(keys, window), strict=True)) == expected
