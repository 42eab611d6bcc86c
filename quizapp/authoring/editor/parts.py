"""The boxes for each kind of part."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from question_bank.model.markup import sentence_case
from question_bank.model.parts import Parameter
from quizapp.authoring.editor.controls import NEEDED, Action, Box, Group, Note, box, yes_or_no
from quizapp.authoring.editor.entries import Keyed, add_entry, append, entries_of, moving, removing, removing_entry
from quizapp.authoring.editor.exhibits import rows_boxes, with_its_tables
from quizapp.authoring.editor.names import fresh_name, is_made_up
from quizapp.authoring.editor.plots import bars_boxes
from quizapp.authoring.editor.typed import NUMBER, PLAIN, SYMBOL, TEXT, TEXTS, Notation

_SORTS_OF_NUMBER: dict[str, tuple[str, Raw]] = {
    "usual": ("To 3 significant figures", {}),
    "probability": ("To 2, as a probability may be", {"precision": 2}),
    "count": ("Exact, as a count is", {"exact": True}),
}


def new_parts(raw: Raw, section: Raw) -> list[Action]:
    def add(stem: str, keys: Callable[[], Raw]) -> None:
        append(section, "part", {"name": fresh_name(raw, stem), "marks": 1} | keys())

    def add_table() -> None:
        add_entry(raw, "table", name := fresh_name(raw, "table"), {"headings": [], "rows": []})
        append(section, "part", {"table": name, "marks": 1})

    # Two options with no text yet. The space keeps their keys apart.
    by_figures = {"": {"when": ""}, " ": {"when": ""}}
    return [
        Action("Add a number", partial(add, "answer", lambda: {"formula": "", "usual_slips": True})),
        Action("Add a choice", partial(add, "choice", lambda: {"right": {"": {}}, "wrong": {"": {}}})),
        Action("Add a choice that depends on the figures", partial(add, "choice", lambda: {"option": by_figures})),
        Action("Add a written answer", partial(add, "written", lambda: {"answer": "", "point": [_new_point()]})),
        Action("Add an answer to mark by hand", partial(add, "by_hand", lambda: {"by_hand": True, "answer": ""})),
        Action("Add hypotheses", partial(add, "hypotheses", lambda: {"hypotheses": "mean", "value": "", "side": "0"})),
        Action("Add bars to draw", partial(add, "bars", lambda: _empty("edges", "heights", "x_label", "y_label"))),
        Action("Add a box plot to draw", partial(add, "box", lambda: _empty("box_plot", "quartiles", "x_label"))),
        Action("Add a sketch", partial(add, "sketch", lambda: {"sketch": True, "answer": ""})),
        Action("Add a table to fill in", add_table),
    ]


def _empty(*keys: str) -> Raw:
    return dict.fromkeys(keys, "")


def _new_point() -> Raw:
    return {"label": "", "earns": []}


def part_group(raw: Raw, section: Raw, place: int, formulas: Notation) -> Group:
    part = tables_in(section, "part")[place]
    group = _by_kind(raw, part, formulas)
    group.key = f"answer{place + 1}"
    group.moves = moving(section, "part", place)
    group.remove = with_its_tables(raw, removing(section, "part", part))
    group.boxes = [*group.boxes, *_marks_boxes(part)]
    if "recipe" not in part:
        group.more = [box(part, "hint", "Hint", lines=1, help="For guided practice and homework."), *group.more]
    for at, version in enumerate(tables_in(part, "version"), 1):
        inner = _by_kind(raw, version, formulas)
        inner.key, inner.is_folded = f"version{at}", True
        inner.title = f"Version {at}" + (f", when {version['when']}" if "when" in version else "")
        group.groups = [*group.groups, inner]
    return group


def _marks_boxes(part: Raw) -> list[Box]:
    if isinstance(shares := part.get("marks"), dict):
        return [box(shares, name, f"Marks for {name}", NUMBER, needed=True) for name in shares]
    return [box(part, "marks", "Marks", NUMBER, needed=True)]


def _by_kind(raw: Raw, part: Raw, formulas: Notation) -> Group:
    if "formula" in part:
        return _number(part, formulas)
    if part.keys() & {"right", "wrong", "option"}:
        return _choice(part, formulas)
    if "point" in part:
        return _written(part)
    if "hypotheses" in part:
        return _hypotheses(part, formulas)
    if "heights" in part:
        return _bars(part, formulas)
    if "box_plot" in part:
        return _box_plot(part, formulas)
    if part.keys() & {"by_hand", "sketch"}:
        model = box(
            part, "answer", "Model answer", needed=True, lines=2, help="You see it as you mark, and students after."
        )
        return Group(
            "", f"{'A sketch' if 'sketch' in part else 'An answer'} to mark by hand", [model], more=[_label(part)]
        )
    if "table" in part:
        table = table_in(table_in(raw, "table"), str(part["table"]))
        advice = "Put [name] where a box goes, and give that name its formula under “Working with no box”."
        return Group("", "A table to fill in", rows_boxes(table) if "rows" in table else [], help=advice)
    if "recipe" in part:
        return Group("", "The sums, by either method")
    called = str(part.get("name", part.get("like", "an answer"))).replace("_", " ")
    answers = [box(part, "answer", "Model answer", lines=2)] if "answer" in part else []
    return Group("", f"Built in: {called}", [_label(part, "Empty keeps the built-in one."), *answers])


def _label(part: Raw, advice: str = "Beside the answer's box.") -> Box:
    return box(part, "label", "Label", help=advice)


def formula_box(step: Raw, name: object, formulas: Notation) -> Box:
    advice = "Such as sd / sqrt(n). If there is another way to work it, put that on a second line."
    return box(
        step, "formula", "Formula", formulas, needed=True, lines=1, help=advice, note=Note.NAMED, about=str(name)
    )


def sort_box(step: Raw) -> Box:
    def store(sort: str) -> None:
        for key in ("exact", "precision"):
            step.pop(key, None)
        step.update(_SORTS_OF_NUMBER[sort][1])

    sort = "usual"
    if step.get("exact"):
        sort = "count"
    elif step.get("precision") == 2:
        sort = "probability"
    return Box("Precision", sort, store, choices={name: label for name, (label, _) in _SORTS_OF_NUMBER.items()})


def _number(part: Raw, formulas: Notation) -> Group:
    slips = [
        Group(
            f"slip{at}",
            "A likely slip",
            [
                box(slip, "formula", "Wrong formula", formulas, needed=True, note=Note.FORMULA),
                box(slip, "say", "What to tell the student", needed=True),
            ],
            remove=removing(part, "slips", slip),
        )
        for at, slip in enumerate(tables_in(part, "slips"), 1)
    ]
    label = _label(part)
    # With no label, students are shown its symbol, or else its name.
    if is_made_up(part.get("name")) and not (part.get("label") or part.get("symbol")):
        label.problem = NEEDED
    use_it = "Use it in later formulas, and slips follow through."
    boxes = [
        formula_box(part, part.get("name"), formulas),
        label,
        box(part, "name", "Name", PLAIN, needed="name" in part, is_name=True, help=use_it),
        sort_box(part),
    ]
    more = [
        box(part, "symbol", "Symbol", SYMBOL),
        box(part, "unit", "Unit"),
        box(
            part,
            "within",
            "Also accept anything within",
            NUMBER if _is_plain(part.get("within", 0)) else formulas,
            help="For a figure read from a graph, or 0.05 if you ask for 1 decimal place.",
        ),
        yes_or_no(
            part,
            "working",
            "If it is left blank",
            no="Earns nothing",
            yes="Earns its marks if the results from it are right",
        ),
    ]
    add_slip = Action("Add a likely slip", lambda: append(part, "slips", {"formula": "", "say": ""}))
    return Group("", "A number", boxes, slips, [add_slip], more)


def _is_plain(figure: object) -> bool:
    """Only a file has a formula here. What a teacher mistypes in the box has no letters."""
    return not any(map(str.isalpha, str(figure)))


def _choice(part: Raw, formulas: Notation) -> Group:
    titles = {"right": "The right option", "wrong": "A wrong option", "option": "An option"}
    options = [
        Group(
            f"{key}{entry.place + 1}",
            title,
            _option_boxes(entry, formulas if key == "option" else None),
            remove=None if key == "right" or len(entry.table) == 1 else removing_entry(part, key, entry),
        )
        for key, title in titles.items()
        for entry in entries_of(part, key)
    ]
    if "option" in part:
        added_to, advice = "option", "Exactly one condition must hold. It follows through."
    else:
        added_to, advice = "wrong", "They are shuffled. At most three wrong ones are shown."
    add = Action("Add an option", partial(add_entry, part, added_to, "", {}))
    return Group("", "A choice", [_label(part, "Above the options.")], options, [add], help=advice)


def _option_boxes(entry: Keyed, formulas: Notation | None) -> list[Box]:
    held: Any = entry.table[entry.key]
    keys = held if isinstance(held, dict) else {"say": held}

    def keeping(made: Box) -> Box:
        """An option that was only its feedback becomes a table."""
        store = made.store

        def store_whole(text: str) -> None:
            store(text)
            entry.table[entry.key] = keys

        made.store = store_whole
        return made

    when = [box(keys, "when", "Right when", formulas, help="Such as p < 0.05")] if formulas else []
    if when and keys.get("when") == "":
        when[0].problem = "Give a condition, such as p < 0.05."
    return [entry.key_box("Option", TEXT, note=Note.TEXT), *map(keeping, [*when, box(keys, "say", "Feedback")])]


def _hypotheses(part: Raw, formulas: Notation) -> Group:
    about = {name: sentence_case(name) for name in get_args(Parameter)}
    boxes = [
        box(part, "hypotheses", "They are about the", PLAIN, needed=True),
        box(part, "value", "Null value", formulas, needed="value" in part, note=Note.FORMULA),
        box(
            part,
            "side",
            "Side of the alternative",
            formulas,
            needed="side" in part,
            help="-1 for less, 1 for more, 0 for either.",
        ),
    ]
    boxes[0].choices = about if part["hypotheses"] in about else None
    return Group("", "Hypotheses, typed as symbols", boxes, more=[_label(part)])


def _bars(part: Raw, formulas: Notation) -> Group:
    boxes = [
        *bars_boxes(part, formulas),
        yes_or_no(part, "joined", "The student draws", no="Bars", yes="A point at each upper edge, joined up"),
        box(part, "x_label", "Label across", needed=True),
        box(part, "y_label", "Label up", needed=True),
    ]
    return Group("", "Bars to draw", boxes, more=[_label(part), box(part, "square", "Height of a square", formulas)])


def _box_plot(part: Raw, formulas: Notation) -> Group:
    boxes = [
        box(part, "box_plot", "Values", formulas, needed=True, help="The name of a list.", note=Note.FORMULA),
        box(part, "quartiles", "Quartiles", formulas, needed=True, help="Such as [q1, median, q3].", note=Note.FORMULA),
        box(part, "x_label", "Label across", needed=True),
    ]
    return Group("", "A box plot to draw", boxes, more=[_label(part)])


def _written(part: Raw) -> Group:
    points = [
        Group(
            f"point{at}",
            f"Marking point {at}",
            [
                box(point, "label", "The point", needed=True, help="Students see this with their marks."),
                box(point, "weight", "Weight", NUMBER, help="Empty is 1."),
                box(
                    point,
                    "earns",
                    "Phrases that earn it",
                    TEXTS,
                    needed=True,
                    lines=2,
                    is_narrow=True,
                    help="One on each line. Keep them short: an answer must say all of one.",
                ),
                box(
                    point,
                    "misses",
                    "Phrases that do not",
                    TEXTS,
                    lines=2,
                    is_narrow=True,
                    help="Near misses, and wrong answers that use the same words.",
                ),
            ],
            remove=removing(part, "point", point) if len(tables_in(part, "point")) > 1 else None,
        )
        for at, point in enumerate(tables_in(part, "point"), 1)
    ]
    advice = "It is marked as you type, and not kept."
    trial = Box("Try an answer", "", lambda _: None, help=advice, lines=2, note=Note.TRIAL, about=str(part.get("name")))
    return Group(
        "",
        "A written answer",
        [box(part, "answer", "Model answer", needed=True, lines=2)],
        [*points, Group("trial", "", [trial])],
        [Action("Add a marking point", lambda: append(part, "point", _new_point()))],
        [_label(part)],
    )
