"""Metrics and threshold sweeps."""
