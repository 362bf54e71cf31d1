"""Whole campaigns coming in, going out and being erased."""
