"""From an answer's text to tagged words that patterns can be matched against."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from question_bank.marking.written.elsewhere import OtherStudy, names_any, study_named_in
from question_bank.marking.written.figures import tag_figures
from question_bank.marking.written.lexicon import Lexicon, tag_phrases
from question_bank.marking.written.patterns import ParsedAnswer
from question_bank.marking.written.rubric import language, rubric
from question_bank.marking.written.tokens import Token, full_stop
from question_bank.marking.written.unsaid import as_typed, is_copy, is_heap, question_sentences, sentences
from question_bank.marking.written.variables import NO_VARIABLES, Variables, variables_of
from question_bank.model.formula import formula
from question_bank.model.markup import pieces
from question_bank.model.parts import TextPart
from question_bank.model.values import Values

_NAMED = {"X", "Y", "VARIABLE"}
_SPELLING_TAGS = {"DEFINITE", "RESPELT", "UNKNOWN"}


class Said(NamedTuple):
    """The words of an answer that assert something. They do not depend on the figures that it is marked by."""

    tokens: list[Token]
    variables: Variables
    copied: bool
    """A sentence was left out because it repeats the question."""
    heaped: bool
    """A sentence was left out because it is a heap of keywords."""
    elsewhere: OtherStudy | None
    """The other study that the answer seems to be about."""


def what_is_said(part: TextPart, text: str, asked: Sequence[str], others: Sequence[OtherStudy]) -> Said:
    lexicon, variables = _vocabulary(part)
    originals = question_sentences(" ".join(map(_plain, asked)))
    kept, copied, heaped = [full_stop(0)], False, False
    every = list(sentences(_tagged(text, lexicon, variables)))
    elsewhere = study_named_in(_said_directly(every, text), part.subject, others) if part.subject and others else None
    for sentence in every:
        if is_copy(sentence, text, originals):
            copied = True
        elif is_heap(sentence):
            heaped = True
        elif not (elsewhere and _is_about(elsewhere, sentence, text)):
            kept += sentence
    kept.append(full_stop(len(text)))
    return Said(kept, variables, copied, heaped, elsewhere)


def parsed(part: TextPart, said: Said, values: Values) -> ParsedAnswer:
    """With its numbers compared with these figures. The tags for that go on copies, so it can be parsed again."""
    declared = rubric(part.rubric)
    tokens = [token.copy() if token.sizes else token for token in said.tokens]
    tag_figures(tokens, declared.figures, values, said.variables)
    flags = [name for name, condition in declared.flags.items() if formula(condition)(values)]
    return ParsedAnswer(tokens, language(part.rubric).claims, [*said.variables.kinds, *flags])


@lru_cache(maxsize=1024)
def _plain(markup: str) -> str:
    return "".join(words for _, words in pieces(markup))


def _said_directly(every: Iterable[Sequence[Token]], text: str) -> str:
    """What is put forward as a third variable may well be another study's x or y."""
    direct = (each for each in every if not any("THIRD_VARIABLE" in token.tags for token in each))
    return " ".join(as_typed(each, text) for each in direct)


def _is_about(study: OtherStudy, sentence: Sequence[Token], text: str) -> bool:
    """Only a sentence that names nothing, such as "Reject H₀", would hold for any study."""
    has_other_things = any("NOVEL" in token.tags for token in sentence)
    return has_other_things or names_any(as_typed(sentence, text), study)


def says(part: TextPart, answer: ParsedAnswer, phrases: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """Where the answer has the words of one of the phrases, in any form, without denying them."""
    if not phrases:
        return ()
    words = [(place, token) for place, token in enumerate(answer.tokens) if "PUNCTUATION" not in token.tags]
    said, vocabulary = _stems(answer.tokens), _vocabulary(part)
    used = set(said)
    for phrase in dict.fromkeys(phrases):
        wanted = _stems(_tagged(phrase, *vocabulary))
        if not wanted or not used.issuperset(wanted):
            continue
        for start in range(len(said)):
            end = start + len(wanted)
            if said[start:end] == wanted and answer.places("AFFIRMED") >> words[start][0] & 1:
                return tuple((token.start, token.end) for _, token in words[start:end])
    return ()


def _stems(tokens: Iterable[Token]) -> list[str]:
    return [token.stem or token.word for token in tokens if "PUNCTUATION" not in token.tags]


def _vocabulary(part: TextPart) -> tuple[Lexicon, Variables]:
    lexicon = language(part.rubric).lexicon
    return lexicon, variables_of(part.subject, lexicon) if part.subject else NO_VARIABLES


def _tagged(text: str, lexicon: Lexicon, variables: Variables) -> list[Token]:
    tokens = tag_phrases(lexicon.tokens(text, variables.words), variables.phrases, lexicon.phrases)
    for axis, units in variables.conversions.items():
        for token in tokens if units else ():
            if token.stem in units and not token.tags & _NAMED:
                token.tags.add(f"{axis}_UNIT")
    for token in tokens:
        if token.tags <= _SPELLING_TAGS and token.is_word:
            variables.tag_relatives(token)
            if token.tags <= _SPELLING_TAGS:
                token.tags.add("NOVEL")
        if token.stem in variables.y_stems:
            token.tags.add("Y_WORD")
    return tokens
