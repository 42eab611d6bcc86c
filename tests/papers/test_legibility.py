"""Whatever data and names are accepted, no word is printed over another, off the page, or too small to read."""

import random
import shutil
import subprocess
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest

from question_bank import built_in, list_families
from question_bank.papers.paper_set import Cover, Variant, variants
from question_bank.papers.plan import Chosen, Plan
from tests.examples import dataset
from tests.papers.making import make_files

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
LONG = ("average weekly hours of supervised study in the library " * 4)[:200]
UNBROKEN = "Donaudampfschifffahrt_" * 9


def pairs(count, x_scale=1, y_scale=1):
    rng = random.Random(1)
    xs = rng.sample(range(100, 9999), count)
    return [x * x_scale for x in xs], [(3 * x + rng.randint(0, 9000)) * y_scale for x in xs]


def printed(data, families):
    plan = Plan.of([Chosen(built_in().family(family), 0, data) for family in families])
    chosen = [Variant(v.code, v.questions, LONG[:60] + UNBROKEN[:60], "1234567890" * 8) for v in variants(plan, 1, 1)]
    return make_files("pdf", Cover(title=LONG[:120], institution=UNBROKEN[:120], minutes=30, seed=2**127), plan, chosen)


def pages_of_words(pdf):
    xml = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    for page in fromstring(xml).findall(".//{*}page"):
        words = [(word.text, *(float(word.get(edge)) for edge in ("xMin", "yMin", "xMax", "yMax"))) for word in page]
        # The boxes of single symbols in a formula overlap by design.
        yield float(page.get("width")), float(page.get("height")), [word for word in words if len(word[0]) > 2]


def overlap(first, second):
    across = min(first[3], second[3]) - max(first[1], second[1])
    down = min(first[4], second[4]) - max(first[2], second[2])
    return across > 4 and down > 0.6 * min(word[4] - word[2] for word in (first, second))


@pytest.mark.parametrize(
    ("data", "families"),
    [
        (
            dataset(*pairs(14, 1234567.891, 1 / 3e7), LONG, UNBROKEN, LONG, UNBROKEN),
            ["regression-line", "spearman-ties", "residual-analysis", "fit-parabola", "full-analysis"],
        ),
        (dataset(*pairs(14, 1000, 0.125)), ["pearson", "fit-exponential", "least-squares-principle"]),
        (dataset(*pairs(500)), ["spearman-ties", "fit-exponential"]),
        (dataset(*pairs(40, -1e-90 / 7, 1e60 / 7)), ["spearman-ties", "two-lines-analysis"]),
        (None, [family.id for family in list_families()]),
    ],
    ids=["long names", "wide figures", "500 pairs", "extreme figures", "every family"],
)
def test_every_word_can_be_read(data, families):
    for name, pdf in printed(data, families).items():
        for width, height, words in pages_of_words(pdf):
            assert not [w for w in words if w[1] < 25 or w[3] > width - 25 or w[4] > height - 10], name
            assert not [w for w in words if w[4] - w[2] < 5], name
            assert not [pair for pair in combinations(words, 2) if overlap(*pair)], name


def test_folding_loses_no_value():
    xs, ys = pairs(203)
    files = printed(dataset(xs, ys), ["spearman-ties"])
    words = [word[0] for *_, words in pages_of_words(files["papers.pdf"]) for word in words]
    # Once in the data, and once in the grid of ranks.
    assert all(words.count(str(value)) >= 2 for value in xs + ys)
