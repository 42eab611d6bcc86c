"""What pyproject.toml asks for and what constraints.txt pins, for the checks in this folder."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_ROOT = Path(__file__).parent.parent
_PROJECT = tomllib.loads((_ROOT / "pyproject.toml").read_text())["project"]
_EXTRAS = _PROJECT["optional-dependencies"]
_LINES = (_ROOT / "constraints.txt").read_text().splitlines()

FOR_USERS = [Requirement(each) for each in _PROJECT["dependencies"] + _EXTRAS["postgresql"] + _EXTRAS["redis"]]
PINS = {canonicalize_name(line.partition("==")[0]): line for line in _LINES if not line.startswith("#")}
