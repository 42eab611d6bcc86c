"""Writing one question from a family's file, from the top down: data, givens, text, and then each section."""

from contextlib import suppress

from pydantic import ValidationError

from question_bank.authoring.record import Draft, DraftPart, FamilyScript
from question_bank.authoring.stability import swings_when_rounded
from question_bank.authoring.wishes import Wishes
from question_bank.authoring.workload import is_plainly_unlike
from question_bank.authoring.written import Written
from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.marking.soundness import check_question
from question_bank.model.formula import attempt, formula
from question_bank.model.question import Question
from question_bank.model.rounding import decimal
from question_bank.model.values import TooMuchWork, Undefined, charge, metered, shaped, whole, work_left
from question_bank.recipes.draw import Draw, Redraw
from question_bank.writing.expressions import evaluate, holds
from question_bank.writing.scope import TOO_DEEP, FileFault, Missing, Scope
from question_bank.writing.sheet import OpenSection, PartEntry, Sheet

ALLOWANCE = 2_500_000
_ROOM = 1_000_000
_MOST_DRAWS = 400
# After this many draws, the figures that were given are taken as they are.
_DRAWS_AROUND_GIVEN = 20
# After this many, or half of the allowance, a variant that is a little unlike the others is better than none.
_DRAWS_TO_MATCH = 200
_MOST_DRAWN_ROWS = 60
_UNLIKE = "it is easier or harder than the other variants"


def write_question(
    script: FamilyScript, family: str, topic: str, seed: int, wishes: Wishes
) -> tuple[Question, Written]:
    """Raises `FileFault` for a mistake in the file, and `InputError` for figures or data that do not suit it."""
    failures: list[Redraw] = []
    try:
        with metered(ALLOWANCE):
            written = _first_sound(script, Draw(seed, family), wishes, failures)
        if not written:
            raise wishes.refusal(failures)
        question = written.question(family, topic, seed)
        written.redrawn += failures
    except TooMuchWork as error:
        too_much = FileFault("It takes too much work. Use shorter columns, fewer formulas, or looser conditions.")
        raise wishes.refusal(failures) if len(failures) > _DRAWS_AROUND_GIVEN else too_much from error
    except RecursionError as error:
        raise FileFault(TOO_DEEP) from error
    except ValidationError as error:
        fault = error.errors()[0]
        said = f"{'.'.join(map(str, fault['loc']))} {fault['msg'].removeprefix('Value error, ')}".strip()
        raise FileFault(f"The question cannot be worked out ({said}).") from error
    check_question(question)
    return question, written


def _first_sound(script: FamilyScript, draw: Draw, wishes: Wishes, failures: list[Redraw]) -> Written | None:
    """Figures on which honest rounding strays far from the key are used only if there are no others."""
    unstable: Written | None = None
    for count in range(_DRAWS_AROUND_GIVEN if wishes.dataset else _MOST_DRAWS):
        lenient = wishes.dataset is not None or (bool(wishes.given) and count >= _DRAWS_AROUND_GIVEN)
        scope = Scope(draw, wishes.fixed, wishes.dataset, lenient=lenient)
        scope.conventions, scope.pinned, scope.about = wishes.conventions, wishes.same, wishes.about
        try:
            must_match = bool(wishes.same) and count < _DRAWS_TO_MATCH and work_left() > ALLOWANCE / 2
            written = write(script, scope, wishes, must_match=must_match)
            if must_match:
                scope.prefer(written.workload() == wishes.same, _UNLIKE)
        except Redraw as failure:
            # With its traceback, it would hold the whole draw in a cycle.
            failures.append(failure.with_traceback(None))
            continue
        if lenient or not swings_when_rounded(scope, written.sheet.asked):
            return written
        if unstable and all(unstable.sheet.scope.get(name) == scope[name] for name in scope.steps):
            break
        unstable = unstable or written
    return unstable


def write(
    script: FamilyScript, scope: Scope, wishes: Wishes, room: float = _ROOM, *, must_match: bool = False
) -> Written:
    draft = _choose_case(script, scope)
    scope.by_convention = draft.unsettled
    wishes.apply(draft, scope)
    _draw_data(draft, scope)
    wishes.check_story(scope)
    draft.file.enter(scope, draft.file.given)
    if must_match:
        scope.prefer(not is_plainly_unlike(wishes.same, draft, scope), _UNLIKE)
    sheet = Sheet(scope, draft.symbols, draft.reports, room)
    written = Written(draft, sheet, draft.file.text.fill(scope), tuple(sheet.blocks(draft.file.show)))
    # A file's own scenario is drawn only when its text first needs it.
    wishes.check_story(scope)
    for section, parts in zip(draft.file.section, draft.parts, strict=True):
        section.enter(scope, section.given)
        asked, leeway = section.ask.fill(scope), section.leeway.fill(scope) if section.leeway else ""
        prompt = " ".join(filter(None, (asked.rstrip(), leeway)))
        sheet.sections.append(OpenSection(prompt, tuple(sheet.blocks(section.show)), leeway or None))
        for part in parts:
            entry = _version(part, scope)
            entry.enter(scope)
            sheet.section.solution += sheet.blocks(entry.explain, solving=True)
            entry.write(sheet)
        sheet.section.solution += sheet.blocks(section.conclude, solving=True)
    written.allow_time()
    wishes.check_used(scope)
    written.accept_conventions()
    _try_conventions(written)
    return written


def _try_conventions(written: Written) -> None:
    """Each must have a key, and should leave every choice with the same answer."""
    sheet, scope = written.sheet, written.sheet.scope
    for convention in (each for each in written.conventions if each.givens):
        used = {name for step in scope.steps.values() for name in step.mentions}
        if any(isinstance(scope[name], tuple) for name in convention.givens) or used.isdisjoint(convention.givens):
            raise FileFault("A convention must change single numbers that the steps use themselves.", convention.id)
        values = scope | {name: decimal(value) for name, value in convention.givens.items()}
        for step in scope.steps.values():
            if not (result := attempt(formula(step.routes[0]), values, like=scope[step.id])):
                raise Redraw(f"{step.id} has no value with {convention.label}", convention.id)
            values[step.id] = shaped(result, scope[step.id])
        for part in sheet.parts:
            for option in kind_of(part).options(part):
                agrees = not option.when or bool(evaluate(formula(option.when), values)) == (option.id == part.key)
                scope.prefer(agrees, f"{part.id} has another answer with {convention.label}", convention.id)


def _choose_case(script: FamilyScript, scope: Scope) -> Draft:
    first = script.first
    if "" in script.drafts:
        scope.definitions = first.definitions
        return first
    # Data that every case shares comes before the case, as do the givens above it that need nothing from it.
    scope.definitions = script.opening
    if first.data and script.opening.keys() >= first.data.recipe.offers.keys():
        _draw_data(first, scope)
    for name in first.file.given:
        if name == "case":
            break
        with suppress(Missing):
            scope.work_out(name)
    chosen = scope["case"]
    if not isinstance(chosen, str) or chosen not in script.drafts:
        raise FileFault(f"There is no case “{chosen}”. The cases are: {', '.join(script.drafts)}.", "case")
    scope.definitions = script.drafts[chosen].definitions
    return script.drafts[chosen]


def _draw_data(draft: Draft, scope: Scope) -> None:
    if not draft.data or "data" in scope:
        return
    recipe, size, columns = draft.data
    try:
        n = whole(scope.pinned.get("n") or evaluate(size, scope), 3, _MOST_DRAWN_ROWS) if size else 0
    except (Undefined, AttributeError, ArithmeticError) as error:
        raise FileFault(f"In data: n must be a whole number from 3 to {_MOST_DRAWN_ROWS}.", "shape") from error
    charge(100 * n)
    try:
        if scope.own_data and columns:
            drawn = recipe.on(scope.own_data)
        else:
            drawn = recipe.told(scope.about, scope.draw, n) if scope.about else recipe.draw(scope.draw, n)
    except InputError:
        raise
    except (ValueError, IndexError, ZeroDivisionError) as error:
        raise Redraw("no scenario suits its [data]") from error
    scope["data"] = drawn
    scope.variables |= drawn.variables
    scope.confounders = drawn.confounders
    if columns:
        for name in (*columns, "n"):
            scope.work_out(name)


def _version(part: DraftPart, scope: Scope) -> PartEntry:
    versions, conditions, choose = part.versions, part.choice.when, part.choice.choose
    if choose:
        if (place := evaluate(choose, scope)) not in range(1, len(versions) + 1):
            raise FileFault(f"choose must give a number from 1 to {len(versions)}.", choose.text)
        return versions[int(place) - 1]
    offered = [version for version, when in zip(versions, conditions, strict=True) if not when or holds(when, scope)]
    if not offered:
        raise FileFault("No version of this part has a condition that holds.", next(w.text for w in conditions if w))
    return scope.draw.pick(offered) if len(offered) > 1 else offered[0]
