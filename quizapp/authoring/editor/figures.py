"""The boxes for figures, phrases, conditions and steps."""

from question_bank.authoring.inheriting import table_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import Action, Box, Group, Note, box
from quizapp.authoring.editor.entries import (
    Keyed,
    add_entry,
    entries_of,
    removing_entry,
)
from quizapp.authoring.editor.names import fresh_name
from quizapp.authoring.editor.parts import formula_box, sort_box
from quizapp.authoring.editor.typed import PLAIN, SYMBOL, TEXTS, Notation


def figure_groups(raw: Raw, holder: Raw, figures: Notation) -> list[Group]:
    return [
        Group(
            f"figure{entry.place + 1}",
            "A figure",
            _figure_boxes(raw, entry, figures),
            remove=removing_entry(holder, "given", entry),
        )
        for entry in entries_of(holder, "given")
    ]


def _figure_boxes(raw: Raw, entry: Keyed, figures: Notation) -> list[Box]:
    symbols, called = table_in(raw, "symbols"), entry.key

    def store_symbol(text: str) -> None:
        kept = raw.setdefault("symbols", {})
        kept.pop(called.strip(), None)
        if text and entry.key.strip():
            kept[entry.key.strip()] = SYMBOL.read(text)
        if not kept:
            del raw["symbols"]

    def rename(text: str) -> None:
        entry.rename(text)
        store_symbol(symbol.value)

    name = entry.key_box("Name", PLAIN)
    symbol = Box("Symbol", SYMBOL.show(symbols.get(called, "")), store_symbol, symbols.get(called))
    name.store = rename
    return [name, entry.value_box("Value", figures, lines=1, note=Note.NAMED, about=called), symbol]


def condition_boxes(holder: Raw, formulas: Notation) -> list[Box]:
    def conditions(key: str, label: str) -> Box:
        earlier = holder.get(key)

        def read(text: str) -> object:
            lines = [formulas.read(line) for line in text.splitlines() if line.strip()]
            return (
                {line: earlier.get(line, f"it needs {line}") for line in lines} if isinstance(earlier, dict) else lines
            )

        advice = "One on each line, such as n * p > 5. Figures that fail are drawn again."
        return box(holder, key, label, Notation(formulas.show, read), lines=1, help=advice)

    preferred = [conditions("prefer", "Conditions that make it tidy")] if "prefer" in holder else []
    return [conditions("require", "Conditions"), *preferred]


def phrase_groups(holder: Raw) -> list[Group]:
    groups = []
    for entry in entries_of(holder, "words"):
        name, held = entry.key, entry.table[entry.key]
        if isinstance(held, dict):
            labels = {test: "Otherwise" if test == "otherwise" else f"When {test}" for test in held}
            boxes = [box(held, test, label, lines=1, needed=bool(held[test])) for test, label in labels.items()]
        elif isinstance(held, list):
            boxes = [entry.value_box("Wordings", TEXTS, lines=2, help="One on each line. One is picked.")]
        else:
            boxes = [entry.value_box("Wording", lines=1)]
        groups.append(Group(f"phrase{entry.place + 1}", f"The phrase {{{name}}}", boxes))
    return groups


def steps_group(raw: Raw, formulas: Notation) -> Group:
    steps = [
        Group(
            f"step{entry.place + 1}",
            "A step",
            [
                entry.key_box("Name", PLAIN),
                formula_box(step, entry.key, formulas),
                box(step, "label", "Label"),
                sort_box(step),
            ],
            remove=removing_entry(raw, "step", entry),
        )
        for entry in entries_of(raw, "step")
        if "formula" in (step := table_in(entry.table, entry.key))
    ]
    add = Action("Add a step", lambda: add_entry(raw, "step", fresh_name(raw, "step"), {"formula": ""}))
    advice = "Results that students work out on the way but do not type. Rounding them is allowed for."
    return Group("steps", "Working with no box", groups=steps, adds=[add], help=advice)
