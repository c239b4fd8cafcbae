"""Static word vectors, and their re-ranking by WordNet."""
