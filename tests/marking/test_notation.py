from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from question_bank.kinds import echo_of
from question_bank.marking.notation import Unreadable, read_number


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4,30", ["4.3"]),
        ("1,534", ["1534", "1.534"]),
        ("0,775", ["0.775"]),
        ("1,23,456.5", ["123456.5"]),
        ("1'527.58", ["1527.58"]),
        ("1\u202f527,58", ["1527.58"]),
        ("0·775", ["0.775"]),
        ("8.4 × 10⁻¹¹", ["8.4e-11"]),
        ("8.4x10^(-11)", ["8.4e-11"]),
        ("8.4E-11", ["8.4e-11"]),
        ("b = 355/82.5 = 4.30 (2 d.p.)", ["4.3"]),
        ("R² = 0.9", ["0.9"]),
        ("slope: 4.3", ["4.3"]),
        ("- 2.5", ["-2.5"]),
        ("(−2.5)", ["-2.5"]),
        ("-$12.50", ["-12.5"]),
        ("2½", ["2.5"]),
        ("-1 1/2", ["-1.5"]),
        ("4.3 marks/hour", ["4.3"]),
        ("12 cm²", ["12"]),
        ("20°C", ["20"]),
        ("5 euros", ["5"]),
        ("４．３", ["4.3"]),
        ("٤٫٣", ["4.3"]),
        ("4.30.", ["4.3"]),
        ("75%", ["75", "0.75"]),
        ("2.5k", ["2500"]),
        ("$2.5K", ["2500"]),
        ("2.5 km", ["2.5"]),
        ("1.2 million", ["1200000"]),
        ("1,2 Mio €", ["1200000"]),
        ("1.2m", ["1.2", "1200000"]),
        ("1.2 m/s", ["1.2"]),
        ("1.2 m²", ["1.2"]),
        ("1,2 millones", ["1200000"]),
        ("1,2 milhões", ["1200000"]),
        ("120万", ["1200000"]),
        ("3千万円", ["30000000"]),
        ("5千克", ["5"]),
        ("12L", ["12", "1200000"]),
        ("12 litres", ["12"]),
        ("2,5 Tsd.", ["2500"]),
        ("2,5 mil", ["2500000", "2500"]),
        ("2500 milliards", ["2.5e12"]),
        ("1.534", ["1.534"]),
        ("€1.534", ["1.534"]),
        ("1.534 euros", ["1.534"]),
        ("-2.500 €", ["-2500", "-2.5"]),
        ("0.500 €", ["0.5"]),
        ("3 lakhs", ["300000"]),
        ("2 hundred thousand", ["200000"]),
        ("5 per thousand", ["5"]),
        ("Rs. 2,500", ["2500", "2.5"]),
        ("Rs.2500", ["2500"]),
        ("Rs 2,50,000/-", ["250000"]),
        ("-US$ 5", ["-5"]),
        ("₦5", ["5"]),
        ("-(0.775)", ["-0.775"]),
        ("(-)0.775", ["-0.775"]),
        ("-(-0.775)", ["0.775"]),
        ("-0⋅775", ["-0.775"]),
        ("7.75⋅10^-1", ["0.775"]),
        ("-7.75ᴇ-1", ["-0.775"]),
        ("2²", ["4"]),
        ("-6/√64", ["-0.75"]),
        ("r = −6 ÷ sqrt(16 x 4)", ["-0.75"]),
        ("-6/(√16·√4)", ["-0.75"]),
        ("2√9", ["6"]),
        ("(1 + 2)/(3 + 1)", ["0.75"]),
        ("71 - 4.3(6.5)", ["43.05"]),
        ("1534-1527.58", ["6.42"]),
        ("1 - 6*8/(4*[25-1])", ["0.5"]),
        ("3/√0,25", ["6"]),
        ("(33/8) marks", ["4.125"]),
        ("log(1000)", ["3"]),
    ],
)
def test_reads(text, values):
    assert [reading.value for reading in read_number(text)] == list(map(Decimal, values))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-",
        "1e",
        "1e301",
        "1 2",
        "1,2,3",
        "1.2.3",
        "3-4",
        "±0.7",
        "<0.05",
        "r=0.7 or r=-0.7",
        "0.7 negative",
        "0x1F",
        "0.7 - 0.8",
        "--0.775",
        "5 +/- 1",
        "0.775 (0.77)",
        "1/2/3",
        "6/√10√6",
        "8.4 x 10-3",
        "2.2 + 0.6x",
        "y = 2.2 + 0.6 hours",
        "(0.775",
        "√(-1)",
        "6/(3-3)",
        "9^9^9",
        "10^-400",
        "1.0000001^1e299",
        "sum(1)",
        "2 and a half",
        "9" * 101,
    ],
)
def test_refuses(text):
    with pytest.raises(Unreadable):
        read_number(text)


def test_a_multiple_may_be_the_unit_where_the_question_counts_in_them():
    assert [reading.value for reading in read_number("2.5 thousand euros", "multiples")] == [2.5, 2500]


def test_brackets_round_a_figure_keep_its_last_place():
    assert read_number("-(0.775)") == read_number("-0.775")


def test_the_echo_queries_a_missing_percent_sign():
    assert echo_of("proportion", "99.58").text == "Read as 99.58. Did you mean 99.58%?"
    assert echo_of("proportion", "99.58%").text == "Read as 0.9958"
    assert echo_of("number", "1,534").text == "Read as 1534 or 1.534"


@given(st.text(max_size=120) | st.text("0123456789.,-+e/ %x×^()=²'½m√*k·", max_size=100))
def test_any_text_is_finite_numbers_or_unreadable(text):
    try:
        readings = read_number(text)
    except Unreadable as reason:
        assert str(reason)
    else:
        assert readings and all(reading.value.is_finite() for reading in readings)
        assert echo_of("number", text).text.startswith("Read as")


@pytest.mark.parametrize(
    "unit", ["1 ", "1,", "1.", "a ", "( ", "1/", "m-", " ", "=", "(", "()", "√1", ") a", "k ", "1+"]
)
def test_long_repeats_are_decided(unit):
    # A pattern that backtracked without limit would never return from these.
    with pytest.raises(Unreadable):
        read_number(("1" + unit * 100)[:99] + "!")


@given(st.decimals(-(10**9), 10**9, places=3))
def test_grouped_digits_read_back(value):
    assert value in [reading.value for reading in read_number(f"{value:,}")]
