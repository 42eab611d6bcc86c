"""The formula sheet and the revision notes."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def formula_sheet() -> dict[str, dict[str, str]]:
    """Under each heading, each formula's name and its LaTeX."""
    return _read("formulas")
