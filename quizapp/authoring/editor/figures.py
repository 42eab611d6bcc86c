"""The boxes for figures, phrases, conditions and steps."""

from collections.abc import Mapping

from question_bank.authoring.inheriting import table_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import Action, Box, Group, Note, box
from quizapp.authoring.editor.entries import Keyed, add_entry, entries_of, removing_entry
from quizapp.authoring.editor.names import fresh_name, names_in
from quizapp.authoring.editor.parts import formula_box, sort_box
from quizapp.authoring.editor.typed import PLAIN, SYMBOL, TEXTS, Notation


def figure_groups(raw: Raw, holder: Raw, figures: Notation) -> list[Group]:
    return [_figure(raw, holder, entry, figures) for entry in entries_of(holder, "given")]


def _figure(raw: Raw, holder: Raw, entry: Keyed, figures: Notation) -> Group:
    def rename(text: str) -> None:
        before = list(entry.table)
        entry.rename(text)
        _move_symbols(raw, dict(zip(before, entry.table, strict=True)))

    def remove() -> None:
        called, others = entry.key, [key for key in entry.table if key != entry.key]
        removing_entry(holder, "given", entry).do()
        _move_symbols(raw, {called: None, **dict(zip(others, entry.table, strict=True))})

    def store_symbol(text: str) -> None:
        _set_symbol(raw, entry.key, SYMBOL.read(text))

    name = entry.key_box("Name", PLAIN, is_name=True)
    name.store = rename
    value = entry.value_box("Value", figures, lines=1, is_narrow=True, note=Note.NAMED, about=entry.key)
    held = table_in(raw, "symbols").get(entry.key)
    symbol = Box("Symbol", SYMBOL.show(held or ""), store_symbol, held)
    return Group(f"figure{entry.place + 1}", "A figure", [name, value, symbol], remove=Action("Remove", remove))


def _move_symbols(raw: Raw, new_names: Mapping[str, str | None]) -> None:
    """A file lists symbols apart, by name. A figure that was removed has no new name."""
    symbols, in_use = dict(table_in(raw, "symbols")), names_in(raw)
    for old, new in new_names.items():
        # Another case may have a figure of the old name.
        if old not in in_use:
            _set_symbol(raw, old, "")
        if new not in (None, old) and (old in symbols or new in new_names):
            _set_symbol(raw, str(new), symbols.get(old, ""))


def _set_symbol(raw: Raw, name: str, symbol: str) -> None:
    symbols = raw.setdefault("symbols", {})
    symbols[name] = symbol
    if not symbol:
        del symbols[name]
    if not symbols:
        del raw["symbols"]


def condition_boxes(holder: Raw, formulas: Notation) -> list[Box]:
    def conditions(key: str, label: str) -> Box:
        earlier = holder.get(key)

        def read(text: str) -> object:
            lines = [formulas.read(line) for line in text.splitlines() if line.strip()]
            return (
                {line: earlier.get(line, f"it needs {line}") for line in lines} if isinstance(earlier, dict) else lines
            )

        advice = "One on each line, such as n * p > 5. Figures that fail are drawn again."
        return box(holder, key, label, formulas._replace(read=read), lines=1, help=advice)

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
                entry.key_box("Name", PLAIN, is_name=True),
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
