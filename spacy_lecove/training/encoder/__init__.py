"""Tuning and exporting the fast encoder."""
