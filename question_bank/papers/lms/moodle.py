"""The two files for Moodle."""

from collections.abc import Iterable, Iterator

from question_bank.lms.weights import scale_for
from question_bank.lms.xml_tree import fingerprint
from question_bank.papers.lms.moodle_bank import BANK_END, BANK_START, bank_entries
from question_bank.papers.lms.moodle_questions import MoodleQuestion, moodle_questions
from question_bank.papers.lms.moodle_quizzes import write_backup
from question_bank.papers.paper_set import Cover, NewFile, Variant, batches

MOST_QUIZZES = 40


def write_moodle(cover: Cover, variants: Iterable[Variant], new_file: NewFile) -> None:
    """Moodle draws each question by itself, so a student can be sure of one whole variant only from a quiz of it."""
    bank, mark = new_file("moodle.xml"), ""
    quizzes: dict[str, list[MoodleQuestion]] = {}
    bank.write(BANK_START)
    for count, (variant, scale, questions) in enumerate(_written(iter(variants)), 1):
        mark = mark or fingerprint(*(each.model_dump_json(exclude={"seed"}) for each in variant.questions))[:6]
        bank.writelines(bank_entries(cover.title, mark, variant.code, questions, scale))
        quizzes = quizzes | {variant.code: questions} if count <= MOST_QUIZZES else {}
    bank.write(BANK_END)
    if quizzes:
        write_backup(cover, mark, quizzes, new_file("moodle-quizzes.mbz"))


def _written(variants: Iterator[Variant]) -> Iterator[tuple[Variant, int, list[MoodleQuestion]]]:
    """Each with the weights that make one of its marks, and its questions."""
    for batch in batches(variants):
        scales = [scale_for(part for question in each.questions for part in question.parts) for each in batch]
        yield from zip(batch, scales, moodle_questions(batch, scales), strict=True)
