"""Trying a question on many variants before anybody is set it."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from question_bank import Conventions, Family, InputError, built_in
from question_bank.authoring.lint import strings_in
from question_bank.authoring.sharing import parsed
from question_bank.bank.catalogue import OWN
from question_bank.verify import faults, ways_to_learn
from question_bank.verify.examples import NO_EXAMPLE
from quizapp.authoring.editor.editing import form_of
from quizapp.authoring.editor.faults import in_form_words

VARIANTS = 40
_FEWEST_VARIANTS, _SECONDS = 10, 10
# Between them and the usual ones, these have every choice that a class can make.
_OTHER_CONVENTIONS = (
    Conventions(divisor="n", weak_below=0.1, strong_above=0.5, ties="correction", alpha=0.01, line="b0 + b1x"),
    Conventions(divisor="n - 1", weak_below=0.6, strong_above=0.9, alpha=0.1),
    Conventions(alpha=0.05),
)
_LONGEST_METHOD = 30


@dataclass(frozen=True)
class Fault:
    text: str
    seed: int | None = None
    """Of the first variant that has it."""
    is_fatal: bool = False
    """The question cannot be used until it is mended."""


@dataclass(frozen=True)
class Check:
    faults: list[Fault]
    variants: int = 0
    advice: Sequence[str] = ()
    """What can be learnt by rote. A teacher may mean a part to have one answer, so this stops nothing."""

    @property
    def fatal(self) -> Fault | None:
        return next((fault for fault in self.faults if fault.is_fatal), None)


def checked(family_id: str, source: str) -> Check:
    """A slow question is tried on fewer variants, and one that is too slow for that is refused."""
    ends = time.thread_time() + _SECONDS
    try:
        family = _usable(family_id, source)
    except InputError as error:
        return Check([Fault(in_form_words(error), is_fatal=True)])
    found: dict[str, Fault] = {}
    for seed in range(VARIANTS):
        if time.thread_time() > ends:
            if seed >= _FEWEST_VARIANTS:
                return Check(list(found.values()), seed)
            too_slow = Fault("It takes too long to make and mark. Use fewer or shorter lists.", is_fatal=True)
            return Check([*found.values(), too_slow], seed)
        try:
            family.generate(seed)
        except InputError as error:
            return Check([Fault(in_form_words(error), seed, is_fatal=True), *found.values()], seed + 1)
        for said in faults(family, seed):
            # The same fault with other figures in it is said once.
            found.setdefault(re.sub(r"[-−]?[\d.]+| with \{.*", "", said), Fault(_sentence(said), seed))
    if failure := _fails_for_some_class(family):
        return Check([Fault(failure, is_fatal=True), *found.values()], VARIANTS)
    advice = list(map(_sentence, ways_to_learn(family)))
    of_examples = faults(family, None) if family.script.first.file.example else []
    others = [*(said for said in of_examples if not said.startswith(NO_EXAMPLE)), *_unprintable(source)]
    return Check([*found.values(), *(Fault(_sentence(said)) for said in others)], VARIANTS, advice)


def _fails_for_some_class(family: Family) -> str:
    if "course." not in family.source:
        return ""
    try:
        for conventions, seed in product(_OTHER_CONVENTIONS, range(3)):
            family.under(conventions).generate(seed)
    except InputError as error:
        return f"It cannot be made for a class with other conventions. {in_form_words(error)}"
    return ""


def _usable(family_id: str, source: str) -> Family:
    for group in form_of(source, {}).groups:
        if box := next((each for each in group.every_box if each.problem), None):
            raise InputError(f"{group.title}, “{box.label}”: {box.problem}")
    family = built_in().unchecked_family(family_id, source)
    if not any(family.script.first.parts):
        raise InputError("It asks for nothing. Add a number, a choice or a written answer to a part.")
    if family.topic not in (OWN, *built_in().topics):
        raise InputError(f"There is no topic “{family.topic}”. Choose one of the bank's, or none.")
    parts = [part for draft in family.script.drafts.values() for section in draft.parts for part in section]
    if any(len(version.method or "") > _LONGEST_METHOD for part in parts for version in part.versions):
        raise InputError(f"A method's name may have at most {_LONGEST_METHOD} characters.")
    return family


def _unprintable(source: str) -> list[str]:
    # Typst would cost every process of the server 10 MB.
    from question_bank.papers.pdf.compiler import check_fonts

    try:
        check_fonts(line for text in strings_in(parsed(source)) for line in text.splitlines())
    except InputError as error:
        return [f"It will work online, but not on paper. {error}"]
    return []


def _sentence(said: str) -> str:
    return said[:1].upper() + said[1:].rstrip(".") + "."
