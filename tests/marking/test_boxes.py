import pytest

from question_bank import generate
from question_bank.kinds import echo_of, kind_of
from question_bank.kinds.base import Echo
from tests.examples import FIVE_PAIRS, dataset, marked


def boxes(question):
    return {part.id: kind_of(part).box(part, question) for part in question.all_parts}


def test_a_box_says_what_is_asked():
    found = boxes(generate("full-analysis", 0, dataset=FIVE_PAIRS, at=3))
    assert [found[name] for name in ("slope", "r_squared", "df_total", "conclusion")] == [
        "number",
        "proportion",
        "exact",
        "text",
    ]


def test_boxes_are_the_same_whether_or_not_the_keys_are_round():
    untidy = dataset([1, 2, 4, 7, 9], [2.3, 4.1, 5.7, 4.9, 8.8])
    assert boxes(generate("pearson", 0, dataset=FIVE_PAIRS)) == boxes(generate("pearson", 0, dataset=untidy))


@pytest.mark.parametrize("text", ["0.8", "4.3", "43", "0.09", "1500", "2.5k", "8e-11", "-(0.8)", "0"])
def test_too_few_figures_are_warned_of(text):
    found = echo_of("number", text)
    assert found.warning and not found.unreadable
    assert found.text.endswith(". If rounded, give more figures.")
    assert not echo_of("exact", text).warning


@pytest.mark.parametrize("text", ["0.77", "-0.087", "4.30", "43.0", "1530", "3/5", "-6/√60", "8.4e-11", "2.54k"])
def test_enough_figures_are_not(text):
    assert not echo_of("number", text).warning


@pytest.mark.parametrize(
    ("box", "text", "expected"),
    [
        ("proportion", "82%", Echo("Read as 0.82")),
        ("proportion", "82", Echo("Read as 82. Did you mean 82%?", warning=True)),
        ("multiples", "2.54 thousand", Echo("Read as 2.54 or 2540")),
        ("number", "(3", Echo("A bracket is not closed.", unreadable=True)),
        ("number", " ", Echo()),
        ("points", "(1, 2) (3, 4)", Echo("Points plotted: 2")),
        ("choice", "a", Echo()),
        ("text", "0.8", Echo()),
    ],
)
def test_the_line_under_a_box(box, text, expected):
    assert echo_of(box, text) == expected


def test_an_over_long_written_answer_is_unreadable():
    assert echo_of("text", "a" * 20_000).unreadable


@pytest.mark.parametrize(
    ("unit", "status"),
    [
        ("thousand euros", "right"),
        ("£000", "right"),
        ("$k", "right"),
        ("K", "right"),
        ("euros", "wrong"),
        ("kg", "wrong"),
    ],
)
@pytest.mark.parametrize("typed", ["2.2k", "2.2 thousand euros"])
def test_a_multiple_is_the_unit_only_where_the_question_counts_in_them(typed, unit, status):
    data = dataset(FIVE_PAIRS.x.values, FIVE_PAIRS.y.values, y_unit=unit)
    assert marked("regression-line", data, {"intercept": typed}, at=3).parts["intercept"].status == status
