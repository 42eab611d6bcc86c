"""The boxes for each kind of plot."""

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import Action, Box, Group, Note, box
from quizapp.authoring.editor.entries import add_entry, append, entries_of, removing, removing_entry
from quizapp.authoring.editor.typed import Notation


def description_box(entry: Raw) -> Box:
    advice = "For students who cannot see it. Do not give an answer away."
    return box(entry, "description", "Description", needed="like" not in entry, lines=1, help=advice)


def bars_boxes(bars: Raw, formulas: Notation) -> list[Box]:
    return [
        box(bars, "edges", "Edges", formulas, needed=True, help="A list, such as [0, 10, 30].", note=Note.FORMULA),
        box(bars, "heights", "Heights", formulas, needed=True, help="One fewer than the edges.", note=Note.FORMULA),
    ]


def plot_group(plot: Raw, formulas: Notation) -> Group:
    if "branches" in plot:
        return _tree(plot)
    across, up = box(plot, "x_label", "Label across"), box(plot, "y_label", "Label up")
    if "bars" in plot:
        return Group(
            "", "A histogram", [description_box(plot), *bars_boxes(table_in(plot, "bars"), formulas), across, up]
        )
    if "boxes" in plot:
        add = Action("Add a box plot", lambda: append(plot, "boxes", {"values": ""}))
        return Group("", "Box plots", [description_box(plot), across], _box_plots(plot, formulas), [add])
    boxes = [
        description_box(plot),
        box(plot, "x", "Values across", formulas, help="The name of a list."),
        box(plot, "y", "Values up", formulas),
        across,
        up,
    ]
    lines = [_line(plot, line, at, formulas) for at, line in enumerate(tables_in(plot, "lines"), 1)]
    return Group("", "A plot", boxes, lines, [Action("Add a line or curve", lambda: append(plot, "lines", {"y": ""}))])


def _line(plot: Raw, line: Raw, at: int, formulas: Notation) -> Group:
    boxes = [
        box(line, "y", "Height at x", formulas, needed="x" not in line, help="Such as 2 + 3x."),
        box(line, "from", "From", formulas, help="Needed if there are no points."),
        box(line, "to", "To", formulas),
        box(line, "label", "Label"),
    ]
    shading = [
        Group(
            f"shade{place}",
            "A shaded stretch",
            [box(stretch, "from", "From", formulas), box(stretch, "to", "To", formulas)],
            help="With an end left empty, it runs to that end of the curve.",
            remove=removing(line, "shade", stretch),
        )
        for place, stretch in enumerate(tables_in(line, "shade"), 1)
    ]
    add = Action("Shade under it", lambda: append(line, "shade", {}))
    return Group(f"line{at}", "A line or curve", boxes, shading, [add], remove=removing(plot, "lines", line))


def _box_plots(plot: Raw, formulas: Notation) -> list[Group]:
    every = tables_in(plot, "boxes")
    return [
        Group(
            f"box{at}",
            "A box plot",
            [box(each, "values", "Values", formulas, needed=True, note=Note.FORMULA), box(each, "label", "Label")],
            more=[box(each, "quartiles", "Quartiles", formulas, help="Empty takes the medians of the halves.")],
            remove=removing(plot, "boxes", each) if len(every) > 1 else None,
        )
        for at, each in enumerate(every, 1)
    ]


def _tree(plot: Raw) -> Group:
    branches = [
        Group(
            f"branch{entry.place + 1}",
            "A branch",
            [entry.key_box("Path", help="Such as Red, or Red > Blue."), entry.value_box("Written on it")],
            remove=removing_entry(plot, "branches", entry) if len(entry.table) > 1 else None,
        )
        for entry in entries_of(plot, "branches")
    ]
    add = Action("Add a branch", lambda: add_entry(plot, "branches", "", ""))
    return Group("", "A tree", [description_box(plot)], branches, [add])
