"""Finding `config.py` and `migrations/`: inside the package in a wheel, and beside it in a checkout."""

import runpy
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent


def settings() -> dict[str, Any]:
    return dict(runpy.run_path(str(ROOT / "config.py"))["settings"]())
