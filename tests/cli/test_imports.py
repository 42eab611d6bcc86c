"""What the app's processes leave out of their imports."""

import subprocess
import sys

_USE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from question_bank.stats.distributions import critical_t
from quizapp.imports import lighten_imports

lighten_imports()
print([round(each, 3) for each in ThreadPoolExecutor(4).map(critical_t, [5, 6, 7, 8])])
print("numpy.f2py.crackfortran" in sys.modules)

import numpy.polynomial.legendre
from numpy.testing import assert_equal
assert_equal(numpy.ma.masked_array([1, 2], [0, 1]).sum(), 1)
print(numpy.median([1, 2]), numpy.random.default_rng(1).integers(3, 4))
"""


def test_unused_parts_of_numpy_are_put_off_and_still_work():
    said = subprocess.run([sys.executable, "-c", _USE], capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ["[2.571, 2.447, 2.365, 2.306]", "False", "1.5 3"]
