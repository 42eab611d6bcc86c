"""Making the heavy imports quicker. This changes the whole process, so only the app's own processes do it."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType

_UNUSED = {"numpy.f2py", "numpy.ma", "numpy.polynomial", "numpy.random", "numpy.testing"}


class _PuttingOff:
    """SciPy imports every part of NumPy. One that is unused here is run only if something does use it."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name in _UNUSED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec


def lighten_imports() -> None:
    """Call it before NumPy and SciPy are first needed."""
    # The arrays here are tiny, so NumPy's pool of threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would look through every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if _PuttingOff not in sys.meta_path:
        sys.meta_path.insert(0, _PuttingOff)
