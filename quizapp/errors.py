class Refused(Exception):
    """An action that cannot be done. The message says why, to the person who asked."""
