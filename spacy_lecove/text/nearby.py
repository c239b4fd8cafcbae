"""Which verbs are close enough to be compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

#: A sentence with more verbs counts as several, which keeps the pairs linear in the text.
MAX_VERBS_PER_SENTENCE = 40


def nearby_pairs(
    sentences: Sequence[int], window: int, same_sentence: bool = False
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Index pairs, the earlier verb first, given a rising sentence key for each verb.

    Only sentences that hold a verb count towards the window.
    """
    keys = np.asarray(sentences, dtype=np.int64)
    verbs = np.arange(len(keys))
    ranks = verbs - np.searchsorted(keys, keys)
    groups = np.cumsum(ranks % MAX_VERBS_PER_SENTENCE == 0)
    first = verbs + 1 if same_sentence else np.searchsorted(keys, keys, side="right")
    counts = (np.searchsorted(groups, groups + window, side="right") - first).clip(0)
    a = np.repeat(verbs, counts)
    return a, np.arange(len(a)) + (first - (np.cumsum(counts) - counts))[a]
