"""The PDFs, read back as text."""

import base64
import io
import re
import sys
from functools import cache
from types import SimpleNamespace

import pytest
from PIL import Image
from pypdf import PdfReader

from question_bank import InputError, built_in, generate, list_families
from question_bank.model.rounding import for_reading
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.paper_set import Cover, Variant, variants
from question_bank.papers.pdf import compiler
from question_bank.papers.pdf.scheme import final_answers, scheme_data
from tests.examples import dataset
from tests.papers.making import make_files

SEED = 918273645


def made(families, count=1, name="", **cover):
    plan = Blueprint.from_json({"section": [{"families": families}]}).plan(SEED)
    chosen = [Variant(each.code, each.questions, name) for each in variants(plan, SEED, count)]
    return chosen, make_files("pdf", Cover(**{"title": "Test", "minutes": 30, "seed": SEED} | cover), plan, chosen)


@cache
def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def pages_of(pdf, code):
    return [page for page in pages(pdf) if f"Variant {code}" in page]


def test_each_variant_has_its_own_data_and_only_the_marker_has_its_keys():
    # Enough for several batches, which are then joined.
    chosen, files = made(["pearson"], 5)
    papers, schemes, (answers,) = (pages(files[name]) for name in ("papers.pdf", "mark-schemes.pdf", "answers.pdf"))
    assert len({each.questions[0].dataset.y.values for each in chosen}) == 5
    for each in chosen:
        (question,) = each.questions
        paper, scheme = (" ".join(p for p in file if f"Variant {each.code}" in p) for file in (papers, schemes))
        figures = {float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", paper)}
        assert {*question.dataset.x.values, *question.dataset.y.values} <= figures
        key = next(for_reading(part.key) for part in question.parts if part.id == "pearson_r")
        assert key in scheme
        assert str(SEED) in scheme
        assert f"{each.code} {key}" in answers
        assert key.lstrip("−") not in paper
        assert question.parts[-1].key[:40] not in paper
    assert str(SEED) not in " ".join(papers)


@pytest.mark.parametrize("families", [["covariance"], ["pearson", "regression-line"], ["full-analysis", "pearson"]])
def test_variants_fill_whole_sheets_with_a_code_and_number_on_every_page(families):
    chosen, files = made(families, 2)
    own = [pages_of(files["papers.pdf"], each.code) for each in chosen]
    assert sum(map(len, own)) == len(pages(files["papers.pdf"]))
    for paper in own:
        assert len(paper) % 2 == 0
        assert [int(re.search(r"Page (\d+)", page)[1]) for page in paper] == list(range(1, len(paper) + 1))


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("name", ["papers.pdf", "mark-schemes.pdf"])
def test_a_variant_that_is_made_in_pieces_reads_as_one(monkeypatch, count, name):
    monkeypatch.setattr("question_bank.papers.pdf._LONGEST_OF_A_PAIR", 0)
    monkeypatch.setattr("question_bank.papers.pdf._LARGEST_DOCUMENT", 1)
    monkeypatch.setattr("question_bank.papers.pdf._PIECE", 1)
    chosen, files = made(["covariance", "residual", "define-term", "interpret-slope"][:count], 2)
    own = [pages_of(files[name], each.code) for each in chosen]
    assert sum(map(len, own)) == len(pages(files[name]))
    for variant, paper in zip(chosen, own, strict=True):
        assert [int(re.search(r"Page (\d+)", page)[1]) for page in paper] == list(range(1, count + count % 2 + 1))
        text = " ".join(paper)
        if name == "papers.pdf":
            expected = ["Time allowed", *(f"question {place + 1}:" for place in range(count)), "End of questions"]
            assert re.findall(r"Time allowed|question \d:|End of questions", text) == expected
        else:
            assert text.count("Give full marks") == 1
            assert all(f"{place} {each.title}" in text for place, each in enumerate(variant.questions, 1))


@pytest.mark.parametrize("page_size", ["a4", "letter"])
@pytest.mark.parametrize("half", [0, 1])
def test_every_family_prints_inside_the_page(page_size, half):
    families = [family.id for family in list_families()[half::2]]
    _, files = made(families, page_size=page_size, formula_sheet=True)
    heights = []

    def note_height(text, page_matrix, text_matrix, *font):
        if text.startswith("Total for question"):
            heights.append(text_matrix[5] * page_matrix[3] + page_matrix[5])

    texts = [page.extract_text(visitor_text=note_height) for page in PdfReader(io.BytesIO(files["papers.pdf"])).pages]
    assert " ".join(" ".join(texts).split()).count("Total for question") == len(families)
    assert min(heights) > 50


def test_titles_and_names_stay_text():
    title, name = '#panic("x") $y$ *b* <l> @r \\', "Zoë Ωμέγα Иванова #1"
    _, files = made(["covariance"], name=name, title=title)
    for file in files.values():
        assert title in pages(file)[0]
        assert name in pages(file)[0]


@pytest.mark.parametrize("title", ["Set 3 0 R (a) 7 0 obj", "A >> stream\n) /Root 1 0 R"])
def test_a_title_that_looks_like_part_of_a_pdf_survives_the_joining(title):
    chosen, files = made(["covariance"], 3, title=title)
    assert PdfReader(io.BytesIO(files["papers.pdf"]), strict=True).metadata.title == title
    assert all(pages_of(files["papers.pdf"], each.code) for each in chosen)


def test_a_word_that_is_longer_than_a_line_is_broken():
    _, files = made(["covariance"], title="x" * 120)
    lines = PdfReader(io.BytesIO(files["papers.pdf"])).pages[0].extract_text().splitlines()
    assert 8 <= lines[0].count("x") < 120


@pytest.mark.parametrize(("mode", "kind"), [("I;16", "PNG"), ("RGBA", "PNG"), ("P", "PNG"), ("CMYK", "JPEG")])
def test_a_picture_of_any_depth_is_printed(mode, kind):
    Image.new(mode, (8, 8)).save(picture := io.BytesIO(), kind)
    source = f"""
        title = "A picture"
        minutes = 1
        text = "Look."
        show = ["{{square}}"]
        picture.square = {{ description = "A square", data = "{base64.b64encode(picture.getvalue()).decode()}" }}
        section = [{{ ask = "How many sides?", part = [{{ name = "sides", formula = "4", marks = 1 }}] }}]
    """
    question = built_in().outside_family("square", source.encode()).generate(0)
    plan = Blueprint.from_json({"section": [{"families": ["covariance"]}]}).plan(SEED)
    files = make_files("pdf", Cover(title="Test", minutes=1, seed=SEED), plan, [Variant("AAAA", [question])])
    assert b"/Image" in files["papers.pdf"]


def test_a_letter_that_no_font_has_is_refused_by_name():
    with pytest.raises(InputError, match="No font on this computer can print “Ana"):
        made(["covariance"], name="Ana \U0010fffd")


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc keeps it")
def test_freed_memory_is_given_back_while_a_set_is_made(monkeypatch):
    trims = []
    libc = SimpleNamespace(malloc_trim=trims.append)
    monkeypatch.setattr("question_bank.papers.pdf.compiler.ctypes", SimpleNamespace(CDLL=lambda name: libc))
    monkeypatch.setattr("question_bank.papers.pdf._QUESTIONS_BEFORE_GIVING_BACK", 4)
    made(["covariance"], 8)
    # After every four questions, and after the table of answers.
    assert trims == [0, 0, 0]


def test_the_same_seed_gives_the_same_files():
    assert made(["pearson"], 2)[1] == made(["pearson"], 2)[1]


@pytest.mark.parametrize(
    ("family", "final"),
    [("anova-table", ["f"]), ("normal-equations", ["slope", "intercept"]), ("spearman", ["spearman_rho"])],
)
def test_the_only_final_answer_in_a_grid_is_the_one_that_it_leads_up_to(family, final):
    for question in (generate(family, seed) for seed in range(10)):
        keys = {part.id: for_reading(part.key) for part in question.parts}
        assert final_answers(Variant("A", [question])) == ["A", ", ".join(map(keys.get, final))]


def test_a_mark_scheme_raises_the_powers_of_very_small_raw_sums():
    question = generate("pearson", 1, dataset=dataset([1e-8, 2e-8, 4e-8], [1, 3, 2]))
    rows = scheme_data([Variant("A", [question])])[0]["questions"][0]["rows"]
    (raw_sums,) = (row["answer"] for row in rows if row["label"] == ["Or, for the working marks"])
    assert "attach(10, tr:" in raw_sums[0][0]


@pytest.mark.parametrize(
    ("data", "is_needed"),
    [
        ({"edges": [1.234] * 20, "rows": [["12.5"] * 20]}, b"false"),
        ({"text": "short\nlines\n" * 20}, b"false"),
        ({"text": ["a back slash \\", "é" * 28]}, b"true"),
        ({"text": 'a"1' * 14}, b"true"),
    ],
)
def test_the_slow_rule_for_breaking_words_is_used_only_when_a_text_has_a_long_one(data, is_needed):
    assert compiler._files("paper", data)["has-long-words.json"] == is_needed
