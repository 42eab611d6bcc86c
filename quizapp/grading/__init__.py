"""Marks after the marker: reviews, overrides, regrades and their record."""
