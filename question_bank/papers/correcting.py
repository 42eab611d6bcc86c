"""Giving a question that has been issued the key of a corrected family."""

import re

from question_bank.bank import Family
from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.model.parts import ChoicePart, Part
from question_bank.model.question import Question
from question_bank.papers.plan import PlanSlot


def corrected(issued: Question, family: Family, slot: PlanSlot) -> Question:
    """It shows what the student was shown, and is marked and solved as `family` now says.

    Raises InputError if the family no longer asks the same things.
    """
    seed = issued.seed or 0
    new = slot.fitted(family.generate(seed, dataset=slot.dataset))
    if _shown(new) != _shown(issued):
        new = slot.fitted(_on_the_same_figures(issued, family, seed))
    if len(new.sections) != len(issued.sections) or _asked(new) != _asked(issued):
        raise InputError("Its parts or their names have changed, so the answers would not fit it.")
    if new.marks != issued.marks:
        raise InputError(f"It is now worth {new.marks} marks, and was set for {issued.marks}.")
    sections = tuple(
        was.model_copy(update={"solution": now.solution})
        for was, now in zip(issued.sections, new.sections, strict=True)
    )
    letters = {
        (part.id, now): was for part in new.all_parts for now, was in _letters(part, issued.part(part.id)).items()
    }
    parts, other_parts = (
        tuple(_as_it_was_shown(part, issued.part(part.id), letters) for part in each)
        for each in (new.parts, new.other_parts)
    )
    kept = {name: getattr(issued, name) for name in ("title", "topic", "minutes", "prompt", "exhibits")}
    return new.model_copy(update=kept | {"sections": sections, "parts": parts, "other_parts": other_parts})


def _shown(question: Question) -> object:
    return question.prompt, question.exhibits, [(each.prompt, each.exhibits) for each in question.sections]


def _asked(question: Question) -> object:
    return {(part.id, part.kind, part.section, part.method) for part in question.all_parts}


def _on_the_same_figures(issued: Question, family: Family, seed: int) -> Question:
    """A question keeps only the figures that its key used. Any others must come from its seed, as they did before."""
    first, by_seed = family.script.first, family.write(seed)[1].sheet.scope
    dataset = issued.dataset if first.data or first.file.dataset else None
    from_data = {*(dataset.columns if dataset else ()), *(("n",) if first.data else ())}
    kept = {name: given["value"] for name, given in issued.to_json()["givens"].items() if name not in from_data}
    new = family.generate(seed, dataset=dataset, given={name: kept[name] for name in kept if by_seed.is_given(name)})
    unknown = [name for name in new.givens if name not in issued.givens and _is_drawn(name, new, family)]
    if unknown and _figures_in(new) != _figures_in(issued):
        raise InputError(f"What it shows has changed too, so the figure “{unknown[0]}” that each saw cannot be found.")
    return new


def _is_drawn(name: str, question: Question, family: Family) -> bool:
    return any(family.from_seed_on(seed).givens.get(name) != question.givens[name] for seed in range(10))


def _figures_in(question: Question) -> list[str]:
    return sorted(re.findall(r"[\d.]*\d", str(_shown(question))))


def _letters(new: Part, issued: Part) -> dict[str, str]:
    """The letter that each of a choice's options had, by the letter that it has now."""
    now, was = ({option.text: option.id for option in kind_of(part).options(part)} for part in (new, issued))
    if now.keys() != was.keys():
        raise InputError("The options of a choice have changed, so the answers would not fit it.")
    return {now[text]: was[text] for text in now}


def _as_it_was_shown(new: Part, issued: Part, letters: dict[tuple[str, str], str]) -> Part:
    changes: dict[str, object] = {"label": issued.label}
    if isinstance(new, ChoicePart):
        options = (
            each.model_copy(
                update={"id": letters[new.id, each.id], "after": each.after and (each.after[0], letters[each.after])}
            )
            for each in new.options
        )
        changes |= {"key": letters[new.id, new.key], "options": tuple(sorted(options, key=lambda each: each.id))}
    return new.model_copy(update=changes)
