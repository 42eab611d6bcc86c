"""Teachers' own data."""
