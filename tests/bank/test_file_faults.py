"""A mistake in a family's file gets its place and its cure, and a file past a limit is refused."""

import pytest

from question_bank import InputError, built_in
from question_bank.verify import faults
from tests.bank.files import SIMPLE, changed, family, with_parts

SECOND_PART = '[[section.part]]\nname = "var"\nmarks = 1\nformula = "se^2"\n\n[[example]]'


@pytest.mark.parametrize(
    ("changes", "line", "said"),
    [
        (("minutes =", "minuts ="), 2, "Did you mean “minutes”"),
        (("slips =", "slip ="), 16, "Did you mean “slips”"),
        (("{sd}", "{SD}"), 3, "Nothing is called “SD”. Did you mean “sd”"),
        (('"sd / n"', '"sd / m"'), 16, "Nothing is called “m”"),
        (("marks = 1.5\n", ""), 13, "section 1, part 1: marks is missing. Add a line such as marks = 1"),
        (("marks = 1.5", 'marks = "two"'), 14, "marks: It should be a valid number"),
        (("sd / sqrt(n)", "sd / sqrt(n"), 15, "brackets do not pair up"),
        (("sd / sqrt(n)", "sd / whole(1, 3)"), 15, "whole"),
        (("sd / sqrt(n)", "sqrt(var)", "[[example]]", SECOND_PART), 13, "se needs var needs se"),
        (('"whole(4, 30)"', '"2 * sd"', '"between(2, 6, 0.1)"', '"n / 2"'), 6, "n needs sd needs n"),
        (("[given]", 'prefer = "n > 30"\n[given]'), 5, "n > 30. Loosen the condition"),
        (("sd / sqrt(n)", "sd / (n - n)"), 13, "se has no value"),
        (('name = "se"', 'name = "sd"'), 7, "Two things are called “sd”"),
        (('name = "se"', 'name = "standard error"'), 13, "cannot be a name"),
        (("[given]", "[Given]"), 5, "Did you mean “given”"),
        (("[given]", '[given]\nprefer = "n > 5"'), 6, "belongs above the first heading"),
        (("whole(4, 30)", "pick(1,000, 1,500)"), 6, "no commas"),
        (("sd / n", "nsd"), 16, r"write n \* sd"),
        (("whole(4, 30)", "if(pick('up', 'down') = 1 or sd = 'Up', 4, 9)"), 6, "Nothing is ever 'Up'"),
        (("[given]", '[table.data]\nrows = [["{n}"]]\n[given]'), 5, "Nothing shows “data”"),
        (("marks = 1.5", "marks = 1.5\nexact = true", "sqrt(n)", "sqrt(2)"), 13, "cannot be typed exactly"),
        (("marks = 1.5", 'marks = 1.5\nlimits = { most = 0, because = "so" }'), 13, "would be .*, whereas so"),
        (("[given]", '[convention]\na.label = "A"\nb = { label = "B", given.m = 1 }\n[given]'), 7, "not a given"),
        (("deviation {sd}", "deviation $\\bar{x}$"), 3, "single quotation marks"),
        (("deviation {sd}", "cost $5 or $6"), 3, "For money"),
        (("deviation {sd}", "deviation {sd:two}"), 3, "not a style"),
        (('"Find the standard error."', "'$\\href{https://example.org}{x}$'"), 10, "href"),
        (("[given]", 'use = ["regresion"]\n[given]'), 5, "Did you mean “regression”"),
        (("[given]", "[case.a]\nsd = 3\n[given]"), 6, "Put it under \\[case.a.given\\]"),
    ],
)
def test_the_place_and_the_cure(changes, line, said):
    with pytest.raises(InputError, match=f"^mine.toml, line {line}: .*{said}"):
        family(changed(*changes)).generate(0)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"#" * 200_001, "at most 200,000 bytes"),
        (b"PK\x03\x04\x00\x00", "plain text"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"a" + b".a" * 5000 + b" = 1", "dotted parts"),
        ("title = “Curly”".encode(), "straight"),
        (b'title = "T"\nminutes = 1\ntext = "x"', "There is no section"),
        (b'title = "T"\nminutes = 1\ntext = "x"\n[[section]]\nask = "y"', "asks for nothing"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_family(data, said):
    with pytest.raises(InputError, match=said):
        built_in().outside_family("mine", data)


@pytest.mark.parametrize(
    "encode", [lambda t: t.encode("utf-16"), lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_a_file_as_windows_saves_it(encode):
    assert built_in().outside_family("mine", encode(SIMPLE)).generate(3) == family(SIMPLE).generate(3)


@pytest.mark.parametrize(
    ("given", "more", "said"),
    [
        ('a = "sum(several(1000, sum(several(1000, whole(1, 6)))))"', "", "too much work"),
        ('a = "sum(several(1000, sum(factorial(sequence(1, 400)))))"', "", "too much work"),
        ('a = "9^9^9^9"', "", "has no value"),
        ('a = "sequence(1, 10^8)"', "", "has no value"),
        (f"a = {list(range(1001))}", "", "at most 1,000"),
        (f'a = "{"1 + " * 101}1"', "", "at most 400 characters"),
        ("".join(f'a{k or ""} = "a{k + 1}"\n' for k in range(190)) + "a190 = 1", "", "too deeply"),
        (
            "a = \"if(w0 = '', 1, 2)\"",
            "[words]\n" + "".join(f'w{k} = "{{w{k + 1}}}{{w{k + 1}}}"\n' for k in range(40)) + 'w40 = "ab"',
            "at most 4,000",
        ),
        ("a = 1", "[case]\n" + "".join(f"c{k} = {{}}\n" for k in range(5000)), "too much|at most"),
    ],
    ids=range(9),
)
def test_work_is_bounded(given, more, said):
    with pytest.raises(InputError, match=said):
        with_parts('{ name = "b", marks = 1, formula = "a" }', given, more=more).generate(0)


def test_every_case_must_be_worth_the_same():
    extra = '[case.a]\n[[case.b.section]]\nask = "More."\npart = [{ name = "t", marks = 1, formula = "n" }]\n[given]'
    with pytest.raises(InputError, match=r"add up to 1\.5 and 2\.5"):
        family(changed("[given]", extra))


def test_verify_runs_the_examples():
    assert faults(family(SIMPLE), None) == []
    (fault,) = faults(family(changed("sd / sqrt(n)", "sd / sqrt(n - 1)")), None)
    assert fault.startswith("example 1: se comes to 1.06066, and the example expects 1.")


def test_verify_wants_an_example_of_each_result():
    (fault,) = faults(family(changed("[[example]]", SECOND_PART)), None)
    assert fault.startswith("no [[example]] checks var")


def test_verify_wants_an_example_of_a_result_that_is_looked_up_in_a_table():
    part = SECOND_PART.replace('formula = "', 'formula = "normal_above(sd / n) * ', 1)
    (fault,) = faults(family(changed("[[example]]", part)), None)
    assert fault.startswith("no [[example]] checks var")


def test_maths_that_is_put_together_from_words_is_checked_too():
    text = changed("[given]", "[words]\nw = '\\href{{n}}{{n}}'\n[given]", "has standard", "has ${w}$").replace(
        "{{n}}", ""
    )
    assert "href" in faults(family(text), 0)[0]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("a = 'Sam's shop'", "three single"),
        ("a = True", "small letters"),
        ("a = .2", "0 before"),
        ("a = 1,000", "no commas"),
        ("a = [1,500, 2,500]", "no commas"),
        ('a = "pick("up", "down")"', "single quotation marks"),
        ('a = "$\\sigma$"', "backslash"),
        ("a = [{ b = 1,\n c = 2 }]", "one line"),
        ("[section]\n[section]", "double square"),
    ],
)
def test_bad_toml_has_its_cure(line, cure):
    with pytest.raises(InputError, match=cure):
        family(line)


CHOICE = (
    '{ name = "z", marks = 1, formula = "a" },'
    '{ name = "v", marks = 1, option."Reject" = { when = "z > %d" }, option."Do not reject" = { when = "z <= 3" } }'
)


def test_verify_finds_a_gap_between_options():
    made = with_parts(CHOICE % 6, 'a = "whole(1, 9)"')
    assert any("no option of v is right" in fault for seed in range(10) for fault in faults(made, seed))


def test_an_example_must_pick_out_one_option_and_give_what_it_depends_on():
    examples = '[[example]]\ngiven.a = 1\nexpect.v = "reject"\n[[example]]\nexpect.z = 4'
    first, second = faults(with_parts(CHOICE % 3, 'a = "whole(1, 9)"', more=examples), None)
    assert "fits another option too" in first
    assert "It does not give a, which is drawn at random" in second


def test_what_a_question_shows_is_bounded():
    show = f"show = {['{long}'] * 30}"
    with pytest.raises(InputError, match="shows too much"):
        with_parts(CHOICE % 3, 'a = 1\nx = "sequence(1, 1000)"', show, '[table.long]\ncolumns.x = "{x}"').generate(0)
