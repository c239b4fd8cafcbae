"""Contextual word vectors."""
