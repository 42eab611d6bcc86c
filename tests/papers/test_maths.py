"""Maths that passes the check is shown everywhere, and maths that does not is only ever text."""

import html
import io
import json
import lzma
import random
import re
import shutil
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
import typst
from pypdf import PdfReader

from question_bank import InputError, Question, built_in, generate, list_families
from question_bank.lms import markup
from question_bank.lms.gaps import choice_gap
from question_bank.model.blocks import Working
from question_bank.model.markup import pieces
from question_bank.papers.pdf import words
from question_bank.render.allowed_latex import COMMANDS, LONGEST, check_latex
from question_bank.render.maths import latex_to_text, mathml, to_html
from question_bank.render.working import worked_line
from tests.papers.test_lms import GAP, shown

ROOT = Path(__file__).parents[2]
ELEMENTS = set("math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup mover mstyle".split())  # noqa: SIM905
ATTRIBUTES = "display|displaystyle|mathvariant|stretchy|fence|form|accent|linethickness|width|lspace|rspace"
ARGUMENTS = {"accent": "{x}", "wide": "{xy}", "fraction": "{x}{y}", "font": "{x}", "words": "{x}"}
WHOLE = {r"\sqrt": r"\sqrt{x}", r"\left": r"\left(x\right)", r"\right": r"\left.x\right|"}
HOSTILE = [
    r"a<b>c</b>",
    r"\text{<b>x</b>}",
    r"\text{&#60;script>}",
    r'\text{") #panic() ("}',
    r'"\#panic() // /* ` @a',
    r"{1:NM:=1} \{:SA:=a\} \text{1:NM:=1} \text{#1} ~ @@PLUGINFILE@@ \text{@@PLUGINFILE@@}",
]


def passes(latex):
    try:
        check_latex(latex)
    except InputError:
        return False
    return True


@pytest.fixture
def printed(tmp_path):
    """The text of a PDF that has each formula in a sentence, and as a worked line with too little room."""
    shutil.copy(Path(words.__file__).with_name("common.typ"), tmp_path)
    (tmp_path / "all.typ").write_text(
        '#import "common.typ": *\n#let data = json("data.json")\n#show: style.with(data.cover, true)\n'
        "#for each in data.runs [#par(runs(each))]\n#for each in data.lines [#par(worked(each, 20mm))]"
    )

    def compile_all(formulas):
        data = {
            "cover": {"title": "Maths", "page_size": "a4"},
            "runs": [words.runs(f"${latex}$") for latex in formulas],
            "lines": [words.maths(f"{latex} = {'1' * 30}") for latex in formulas],
        }
        (tmp_path / "data.json").write_text(json.dumps(data))
        return PdfReader(io.BytesIO(typst.compile(tmp_path / "all.typ")))

    return compile_all


def assert_harmless(latex):
    for node in fromstring(mathml(latex)).iter():
        assert node.tag.removeprefix("{http://www.w3.org/1998/Math/MathML}") in ELEMENTS, latex
        assert all(re.fullmatch(rf"({ATTRIBUTES})=[\w.]+", "=".join(each)) for each in node.items()), latex
    assert latex_to_text(latex).isprintable()
    exported = markup.maths(latex)
    assert re.fullmatch(r"\\\([^<>]*\\\)", exported) and not re.search(r"\{\d*:[A-Z]|\{#|@@P", exported), latex


def test_every_command_is_shown_everywhere(printed):
    samples = {name: WHOLE.get(name, name + ARGUMENTS.get(kind, "")) for name, (kind, _) in COMMANDS.items()}
    for name, latex in samples.items():
        kind, value = COMMANDS[name]
        assert_harmless(latex)
        assert markup.maths(latex) == rf"\({html.escape(latex)}\)"
        if kind in ("letter", "upright", "between", "sign", "bracket", "function"):
            assert shown(mathml(latex)) == (value or name[1:])
            assert latex_to_text(latex) == (value or name[1:]).replace("∑", "Σ")
    assert "\\" not in "".join(page.extract_text() for page in printed(samples.values()).pages)


@pytest.mark.parametrize(
    ("latex", "text", "typeset"),
    [
        (r"\binom{n}{k}", "(n choose k)", "binom(n, k)"),
        (r"2\sqrt[3]{x}", "2 ³√(x)", "2 root(3, x)"),
        (r"\overline{x}", "x\u0304", "overline(x)"),
        (r"\overline{A \cup B}", "(A ∪ B)‾", r"overline(A \∪ B)"),
        ("x\u0304", "x\u0304", 'accent(x, "\u0304")'),
        (r"2\frac12", "2(1 / 2)", "2 frac(1, 2)"),
        (r"\frac{1}{2n}", "1 / (2n)", "frac(1, 2 n)"),
        (r"x^{a+2}_{b+1}", "x_(b + 1)^(a + 2)", r"attach(x, br: b \+ 1, tr: a \+ 2)"),
        (r"\left(x\right]'", "(x]′", r"attach(lr(\( x \]), tr: \′)"),
        (r"|x|-1 \pm -2", "|x| − 1 ± −2", r"\| x \| \− 1 \± \− 2"),
        (r"2\ln x", "2 ln x", '2 op("ln") x'),
        (r"\$1{,}000", "$1,000", r'upright(\$) "1,000"'),
        (r"\text{5\% of 987654321}", "5% of 987654321", '"5% of 987654321"'),
    ],
)
def test_maths_keeps_its_meaning(latex, text, typeset):
    assert latex_to_text(latex) == text
    assert " ".join(words.maths(latex).split()) == typeset


@pytest.mark.parametrize(
    ("latex", "said"),
    [
        (r"\href{javascript:alert(1)}{x}", r"\href is not allowed"),
        (r"\alhpa", r"try \alpha"),
        (r"x\)<b>", r"\) is not allowed"),
        (r"\frac{1}{2", "a { with no }"),
        (r"\left({x\right)", "a { with no }"),
        ("x}", "a } with no {"),
        (r"{\left(x}", r"a \left with no \right"),
        (r"x\right)", r"a \right with no \left"),
        (r"\left x\right)", "needs a bracket"),
        (r"\sqrt[3{x}", "a [ with no ]"),
        (r"\sqrt[\sqrt[3]{2}]{x}", "as a power"),
        (r"\frac{1}", r"as in \frac{1}{2}"),
        (r"\bar{}", r"as in \bar{x}"),
        ("x^10", "as in x^{10}"),
        ("x^-1", "in braces"),
        ("x_1_2", "two subscripts"),
        ("x^2'", "two powers"),
        ("5%", r"write \%"),
        (r"\text{\alpha}", "plain words"),
        ("a\x1b[2J\ud800", "invisible character"),
        pytest.param("x" * (LONGEST + 1), "characters long", id="long"),
        pytest.param("{" * 400 + "}" * 400, "nested", id="deep"),
    ],
)
def test_refused_maths_is_explained_and_shown_as_text(latex, said, printed):
    with pytest.raises(InputError, match=re.escape(said)):
        check_latex(latex)
    for page in (to_html(f"${latex}$"), markup.maths(latex)):
        assert not re.search("<(?!/?span>)", page) and r"\(" not in page
        assert shown(page) == latex or not latex.isprintable()
    assert latex_to_text(latex).isprintable()
    assert printed([latex]).pages


def test_text_inside_maths_stays_text(printed):
    for latex in HOSTILE:
        assert_harmless(latex)
    assert shown(to_html(r"$\text{&#60;script><b>}$")) == "&#60;script><b>"
    assert "#panic()" in printed(HOSTILE).pages[0].extract_text()
    assert markup.maths(r"x_\text{5\% off}") == r"\(x_{\text{5}\%\text{ off}}\)"


def test_maths_stays_inside_its_cloze_gap():
    part = next(part for part in generate("properties-of-r", 0).parts if part.kind == "choice")
    for latex in [*HOSTILE, r"\left\{ \frac{a}{b} \right\} \# \& ~"]:
        option = part.options[0].model_copy(update={"text": f"${latex}$", "feedback": ""})
        answers = GAP.fullmatch(choice_gap(part.model_copy(update={"options": (option,), "key": option.id})).source(1))[
            3
        ]
        assert "~" not in answers and not re.findall(r"(?<!\\)[#}]", answers)
        decoded = html.unescape(answers[1:]).replace(r"\}", "}").replace(r"\#", "#")
        assert html.unescape(decoded) == html.unescape(markup.maths(latex))


def test_the_deepest_and_longest_maths_prints(printed):
    wrappers = [r"\frac{1}{%s}", r"\sqrt[3]{%s}", r"\left(%s\right)^2", r"\dfrac{%s}{2}'", r"\overline{%s}", "x^{%s}"]
    formulas = ["x+" * (LONGEST // 2), r"\text{a quad b} \frac{a = b \quad c}{2} \quad \quad"]
    for wrapper in wrappers:
        latex = "x"
        while passes(wrapper % latex):
            latex = wrapper % latex
        formulas.append(latex)
    assert printed(formulas).pages


def random_maths(rng, depth=0):
    def token():
        if depth < 3 and rng.random() < 0.3:
            shape = rng.choice(["{@}", "^{@}", "_{@}", r"\frac{@}{@}", r"\sqrt[@]{@}", r"\left(@\right.", r"\text{@}"])
            return re.sub("@", lambda _: random_maths(rng, depth + 1), shape)
        if rng.random() < 0.4:
            name = rng.choice(list(COMMANDS))
            return name + rng.choice([" ", ARGUMENTS.get(COMMANDS[name][0], " ")])
        return rng.choice([*"xuN12.,;:!?'\"`<>=+-*/|()[]{}^_&#%$@~ \n\\éμ≤√😀\u0304\u0301", "1.5", "{}", "\\ ", "quad"])

    return "".join(token() for _ in range(rng.randint(1, 4)))


def test_random_maths_is_refused_or_shown(printed):
    rng = random.Random(1)
    formulas = [random_maths(rng) for _ in range(1500)]
    allowed = list(filter(passes, formulas))
    assert len(allowed) > 400
    for latex in allowed:
        assert_harmless(latex)
    for latex in set(formulas) - set(allowed):
        assert "<" not in mathml(latex) and r"\(" not in markup.maths(latex)
    assert printed(formulas).pages


def test_the_bank_the_notes_and_stored_questions_pass():
    questions = [generate(family.id, 0) for family in list_families()]
    for file in (ROOT / "tests/data/stored").glob("*/questions.jsonl.xz"):
        lines = lzma.decompress(file.read_bytes()).splitlines()
        questions += [Question.from_json(json.loads(line)["question"]) for line in lines]
    bank = built_in()
    notes = [note for note in map(bank.note, bank.topics) if note]
    texts = [text for note in notes for text in (*note.ideas, *note.slips)]
    sheets = [*bank.formula_sheet(bank.units).values(), *(note.formulas for note in notes)]
    formulas = [latex for sheet in sheets for latex in sheet.values()]
    for question in questions:
        texts += map(json.loads, re.findall(r'"(?:[^"\\]|\\.)*"', question.model_dump_json()))
        values = question.values()
        for block in (block for section in question.sections for block in section.solution):
            formulas += worked_line(question, block, values) if isinstance(block, Working) else ()
    formulas += [latex for text in texts for is_maths, latex in pieces(text) if is_maths]
    assert [latex for latex in formulas if not passes(latex)] == []


def test_the_teachers_page_lists_every_command():
    page = (ROOT / "docs/authors/maths.md").read_text("utf-8")
    examples = [example.strip("$") if example[0] == "$" else example for example in re.findall("`(.+?)`", page)]
    assert [example for example in examples if not passes(example)] == []
    assert set(re.findall(r"\\(?:[a-zA-Z]+|\S)", " ".join(examples))) == set(COMMANDS)
    assert f"{LONGEST:,} characters" in page
