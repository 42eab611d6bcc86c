"""Errors whose message is written for the person who supplied the input."""


class InputError(ValueError):
    """A dataset, table, request or question that cannot be used, with the reason."""
