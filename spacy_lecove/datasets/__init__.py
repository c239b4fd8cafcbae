"""Pair files, annotation sheets and agreement."""
