"""The web app and the `quizapp` command."""

GARBAGE_THRESHOLD = 10_000
"""Every process searches for garbage only after this many new objects. Python's usual few would search too often."""
