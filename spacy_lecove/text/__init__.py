"""Sentences, words, verbs and nearby pairs."""
