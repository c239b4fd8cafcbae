"""WordNet: lemmas and similarity measures."""
