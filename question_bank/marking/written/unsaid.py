"""Sentences that assert nothing: copies of the question, questions and instructions, and heaps of keywords."""

import re
from collections.abc import Iterator, Sequence

from question_bank.marking.written.tokens import Token

_COPY_LENGTH = 6
_COPY_SCORE = 90
_HEAP_ITEMS = 5
_HEAP_WORDS = 7
_HEAP_GRAMMAR = 2
_GRAMMAR = {"GLUE", "AUXILIARY", "PRONOUN", "DEFINITE", "JOINS"}
_CLAUSE = {"AUXILIARY", "PRONOUN", "DEFINITE", "JOINS"}
_LEAD_INS = ("but", "so", "and", "now", "for", "in", "by", "to")
_DENIALS = ("no", "not")


def sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each keeps its full stop. A colon ends an instruction, as in "Interpret the slope: it is the change in y"."""
    sentence: list[Token] = []
    for token in tokens:
        sentence.append(token)
        if "STOP" in token.tags or (token.word == ":" and _is_instruction(sentence)):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def question_sentences(asked: str) -> list[str]:
    """A question's plain text, in the pieces that `is_copy` compares an answer with."""
    return re.split(r"(?<=[.?]) ", asked)


def as_typed(sentence: Sequence[Token], text: str) -> str:
    return text[sentence[0].start : sentence[-1].end]


def _is_instruction(sentence: Sequence[Token]) -> bool:
    """It opens with a bare verb: "interpret", and not "interpretation" or a variable called "state"."""
    verb = sentence[0]
    is_bare_verb = "INSTRUCTS" in verb.tags and not verb.word.endswith(("s", "ed", "ing", "ion"))
    return is_bare_verb and "VARIABLE" not in verb.tags and not any("NUMBER" in token.tags for token in sentence[1:3])


def _is_question(sentence: Sequence[Token]) -> bool:
    # A letter such as "(f)", or a word such as "But", may come before the question.
    words = [token for token in sentence if len(token.word) > 1 and token.is_word]
    if words and words[0].word in _LEAD_INS:
        del words[0]
    return bool(words and words[0].tags & {"ASKS", "AUXILIARY"})


def is_copy(sentence: Sequence[Token], text: str, asked: Sequence[str]) -> bool:
    """`text` is the whole answer, and `asked` the sentences of the question."""
    from rapidfuzz import fuzz, process
    from rapidfuzz.utils import default_process

    if sentence[-1].word == "?" and _is_question(sentence):
        return True
    if len(sentence) < _COPY_LENGTH:
        return False
    if _is_instruction(sentence):
        return True
    typed = as_typed(sentence, text)
    return (
        process.extractOne(typed, asked, scorer=fuzz.ratio, processor=default_process, score_cutoff=_COPY_SCORE)
        is not None
    )


def is_heap(sentence: Sequence[Token]) -> bool:
    """A long list with next to no grammar. A terse phrase is short, or has a figure, a link word or a denial."""
    words = [token for token in sentence if "PUNCTUATION" not in token.tags]
    grammar = len([token for token in words if not _GRAMMAR.isdisjoint(token.tags) or token.word in _DENIALS])
    if grammar > _HEAP_GRAMMAR or sum("UNKNOWN" in token.tags for token in words) * 3 >= len(words):
        return False
    items = 1 + sum(token.word in ",;" for token in sentence[:-1])
    if items > _HEAP_ITEMS and len(words) < 2 * items:
        return grammar <= 1 and not any(token.word in _DENIALS for token in words)
    figures = sum(bool(token.sizes) for token in words)
    if len(words) < _HEAP_WORDS or items > 2 or figures * _HEAP_WORDS >= len(words):
        return False
    # A link word or two makes no sentence of a string of technical terms.
    terms = sum("JARGON" in token.tags for token in words)
    has_clause = any(token.tags & _CLAUSE or token.word in _DENIALS for token in words)
    return not grammar or (terms >= 3 and not has_clause)
