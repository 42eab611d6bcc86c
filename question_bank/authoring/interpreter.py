"""Writing one question from a family's file, from the top down: data, givens, text, and then each section."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from pydantic import ValidationError

from question_bank.authoring.record import Draft, Part, Script
from question_bank.authoring.stability import swings_when_rounded
from question_bank.authoring.wishes import Wishes
from question_bank.marking.soundness import check_question
from question_bank.model.blocks import Block
from question_bank.model.dataset import Dataset, Variable
from question_bank.model.formula import formula
from question_bank.model.marks import total
from question_bank.model.question import Method, Question, Section
from question_bank.model.steps import Given
from question_bank.model.values import TooMuchWork, Undefined, cells, charge, metered, whole
from question_bank.recipes.draw import Draw, Redraw
from question_bank.writing.expressions import evaluate, holds
from question_bank.writing.scope import FileFault, Scope
from question_bank.writing.sheet import OpenSection, PartEntry, Sheet
from question_bank.writing.steps import formulas_of, in_order

ALLOWANCE = 2_500_000
_MOST_DRAWS = 200
# After this many draws, the figures that were given are taken as they are.
_DRAWS_AROUND_GIVEN = 20
_MOST_DRAWN_ROWS = 60


@dataclass(frozen=True)
class Written:
    draft: Draft
    sheet: Sheet
    prompt: str
    exhibits: tuple[Block, ...]

    def question(self, family: str, topic: str, seed: int | None) -> Question:
        draft, sheet, steps = self.draft, self.sheet, in_order(self.sheet.scope.steps)
        methods = list(dict.fromkeys(part.method for part in sheet.parts if part.method))
        usual = [part for part in sheet.parts if part.method in (None, *methods[:1])]
        texts = {*(t for step in steps for t in formulas_of(step)), *(t for part in sheet.parts for t in part.formulas)}
        # What the file drew only on the way to its givens is not the student's to see.
        kept = {name for text in texts for name in formula(text).names}.union(draft.file.symbols, _shown(draft))
        givens = {
            name: Given.of(sheet.symbol(name), value)
            for name, value in sheet.scope.items()
            if name in kept and sheet.scope.is_given(name) and isinstance(cells(value)[0], Decimal)
        }
        conventions = [each for each in draft.conventions if each.givens.keys() <= givens.keys()]
        at = givens["at"].value if "at" in givens else None
        return Question(
            family=family,
            title=draft.file.title,
            topic=topic,
            seed=seed,
            marks=total(part.marks for part in usual),
            minutes=draft.file.minutes,
            prompt=self.prompt,
            dataset=self._dataset(givens),
            at=None if isinstance(at, tuple) else at,
            exhibits=self.exhibits,
            sections=tuple(Section(**vars(section)) for section in sheet.sections),
            parts=tuple(usual),
            other_parts=tuple(part for part in sheet.parts if part.method not in (None, *methods[:1])),
            methods=tuple(Method(id=name, label=draft.methods.get(name, name)) for name in methods),
            conventions=tuple(conventions if conventions[1:] else ()),
            givens=givens,
            steps=steps,
        )

    def _dataset(self, givens: Mapping[str, Given]) -> Dataset | None:
        scope = self.sheet.scope
        if scope.own_data or (self.draft.data and self.draft.data.columns):
            return scope.own_data or scope["data"].dataset
        columns = {
            name: Variable(**names.model_dump(), values=given.value)
            for name, names in self.draft.file.variable.items()
            if (given := givens.get(name)) and isinstance(given.value, tuple)
        }
        return Dataset.of(columns) if len({len(column.values) for column in columns.values()}) == 1 else None


def _shown(draft: Draft) -> tuple[str, ...]:
    return (*draft.file.variable, *(draft.data.columns if draft.data else ()))


def write_question(script: Script, family: str, topic: str, seed: int, wishes: Wishes) -> tuple[Question, Written]:
    """Raises `FileFault` for a mistake in the file, and `InputError` for figures or data that do not suit it."""
    failures: list[Redraw] = []
    try:
        with metered(ALLOWANCE):
            written = _first_sound(script, Draw(seed, family), wishes, failures)
        if not written:
            raise wishes.refusal(failures)
        question = written.question(family, topic, seed)
    except TooMuchWork as error:
        too_much = FileFault("It takes too much work. Use shorter columns, fewer formulas, or looser conditions.")
        raise wishes.refusal(failures) if len(failures) > _DRAWS_AROUND_GIVEN else too_much from error
    except RecursionError as error:
        raise FileFault("Its names rest on each other too deeply. Use fewer steps in a row.") from error
    except ValidationError as error:
        fault = error.errors()[0]
        said = f"{'.'.join(map(str, fault['loc']))} {fault['msg'].removeprefix('Value error, ')}".strip()
        raise FileFault(f"The question cannot be worked out ({said}).") from error
    check_question(question)
    return question, written


def _first_sound(script: Script, draw: Draw, wishes: Wishes, failures: list[Redraw]) -> Written | None:
    """Figures on which honest rounding strays far from the key are used only if there are no others."""
    unstable: Written | None = None
    for count in range(1 if wishes.dataset else _MOST_DRAWS):
        lenient = wishes.dataset is not None or (bool(wishes.given) and count >= _DRAWS_AROUND_GIVEN)
        try:
            written = write(script, Scope(draw, wishes.fixed, wishes.dataset, lenient=lenient), wishes)
        except Redraw as failure:
            failures.append(failure)
            continue
        scope = written.sheet.scope
        if lenient or not swings_when_rounded(scope, written.sheet.asked):
            return written
        if unstable and all(unstable.sheet.scope.get(name) == scope[name] for name in scope.steps):
            break
        unstable = unstable or written
    return unstable


def write(script: Script, scope: Scope, wishes: Wishes) -> Written:
    draft = _choose_case(script, scope)
    wishes.apply(draft, scope)
    _draw_data(draft, scope)
    draft.file.enter(scope, draft.givens)
    sheet = Sheet(scope, draft.symbols, draft.reports)
    written = Written(draft, sheet, draft.file.text.fill(scope), tuple(sheet.blocks(draft.file.show)))
    for section, parts in zip(draft.file.section, draft.parts, strict=True):
        section.enter(scope, section.given)
        sheet.sections.append(OpenSection(section.ask.fill(scope), tuple(sheet.blocks(section.show))))
        for part in parts:
            entry = _version(part, scope)
            entry.enter(scope)
            sheet.section.solution += sheet.blocks(entry.explain, solving=True)
            entry.write(sheet)
        sheet.section.solution += sheet.blocks(section.conclude, solving=True)
    wishes.check_used(scope)
    return written


def _choose_case(script: Script, scope: Scope) -> Draft:
    first = script.first
    scope.definitions = first.definitions
    if "" in script.drafts:
        return first
    # Data that every case shares comes before the case, as do the givens that are listed above it.
    if all(draft.file.data == first.file.data for draft in script.drafts.values()):
        _draw_data(first, scope)
    for name in first.givens:
        chosen = scope[name]
        if name == "case":
            break
    if not isinstance(chosen, str) or chosen not in script.drafts:
        raise FileFault(f"There is no case “{chosen}”. The cases are: {', '.join(script.drafts)}.", "case")
    scope.definitions = script.drafts[chosen].definitions
    return script.drafts[chosen]


def _draw_data(draft: Draft, scope: Scope) -> None:
    if not draft.data or "data" in scope:
        return
    recipe, size, columns = draft.data
    try:
        n = whole(evaluate(size, scope), 3, _MOST_DRAWN_ROWS) if size else 0
    except (Undefined, AttributeError, ArithmeticError) as error:
        raise FileFault(f"In data: n must be a whole number from 3 to {_MOST_DRAWN_ROWS}.", "shape") from error
    charge(100 * n)
    try:
        scope["data"] = drawn = recipe.on(scope.own_data) if scope.own_data and columns else recipe.draw(scope.draw, n)
    except (ValueError, IndexError) as error:
        raise Redraw("no scenario suits its [data]") from error
    scope.variables |= drawn.variables
    scope.confounders = drawn.confounders
    for name in (*columns, "n") if columns else ():
        scope[name]


def _version(part: Part, scope: Scope) -> PartEntry:
    versions, (conditions, choose) = part.versions, (part.choice.when, part.choice.choose)
    if choose:
        if (place := evaluate(choose, scope)) not in range(1, len(versions) + 1):
            raise FileFault(f"choose must give a number from 1 to {len(versions)}.", choose.text)
        return versions[int(place) - 1]
    offered = [version for version, when in zip(versions, conditions, strict=True) if not when or holds(when, scope)]
    if not offered:
        raise FileFault("No version of this part has a condition that holds.", next(w.text for w in conditions if w))
    return scope.draw.pick(offered) if offered[1:] else offered[0]
