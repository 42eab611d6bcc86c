"""The boxes for tables and pictures, and for where they and plots are shown."""

from functools import partial
from string import ascii_lowercase

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import NEEDED, Action, Box, Group, box
from quizapp.authoring.editor.entries import add_entry, append, entries_of, list_in, removing_entry
from quizapp.authoring.editor.names import file_and_cases, fresh_name
from quizapp.authoring.editor.plots import description_box, plot_group
from quizapp.authoring.editor.typed import ROWS, Notation


def add_exhibit(raw: Raw, sort: str, entry: Raw) -> None:
    add_entry(raw, sort, name := fresh_name(raw, sort), entry)
    append(raw, "show", f"{{{name}}}")


def remove_exhibit(raw: Raw, sort: str, name: str) -> None:
    for entry in entries_of(raw, sort):
        if entry.key == name:
            _show_in(raw, name, "")
            removing_entry(raw, sort, entry).do()
            return


def _add_plot(raw: Raw, **keys: object) -> None:
    add_exhibit(raw, "plot", {"description": "", **keys})


def exhibits_group(raw: Raw, formulas: Notation) -> Group:
    to_fill, groups = _tables_to_fill(raw), []
    for sort, make in (("table", _table), ("plot", partial(plot_group, formulas=formulas)), ("picture", _picture)):
        for entry in (each for each in entries_of(raw, sort) if each.key not in to_fill):
            group = make(table_in(entry.table, entry.key))
            group.key = f"{sort}{entry.place + 1}"
            group.boxes = [*group.boxes, _where(raw, entry.key)]
            group.remove = Action("Remove", partial(remove_exhibit, raw, sort, entry.key))
            groups.append(group)
    adds = [
        Action("Add a table", lambda: add_exhibit(raw, "table", {"headings": [], "rows": []})),
        Action("Add a table of lists", lambda: add_exhibit(raw, "table", {"columns": {"": ""}})),
        Action("Add a plot", partial(_add_plot, raw)),
        Action("Add a histogram", partial(_add_plot, raw, bars={"edges": "", "heights": ""})),
        Action("Add box plots", partial(_add_plot, raw, boxes=[{"values": ""}])),
        Action("Add a tree", partial(_add_plot, raw, branches={"": ""})),
    ]
    return Group("exhibits", "Tables, plots and pictures", groups=groups, adds=adds)


def _tables_to_fill(raw: Raw) -> set[str]:
    """Their boxes are with the part that asks for them."""
    sections = (section for holder in file_and_cases(raw) for section in tables_in(holder, "section"))
    return {str(part["table"]) for section in sections for part in tables_in(section, "part") if "table" in part}


def with_its_tables(raw: Raw, removal: Action) -> Action:
    """A table to fill in goes with the last part that asks for it."""

    def remove() -> None:
        before = _tables_to_fill(raw)
        removal.do()
        for name in before - _tables_to_fill(raw):
            remove_exhibit(raw, "table", name)

    return Action(removal.label, remove)


def _places(raw: Raw) -> dict[str, tuple[str, Raw, str]]:
    """Each place's label, and the table and key of its list."""
    places = {"opening": ("Under the opening text", raw, "show")}
    for letter, section in zip(ascii_lowercase, tables_in(raw, "section"), strict=False):
        places[letter] = (f"With part ({letter})", section, "show")
        places[f"{letter}-solution"] = (f"In the solution of part ({letter})", section, "conclude")
    return places


def _show_in(raw: Raw, name: str, chosen: str) -> None:
    """Takes the exhibit out of every place, and puts it in the chosen one."""
    reference = f"{{{name}}}"
    for place, (_, holder, key) in _places(raw).items():
        holder[key] = [each for each in list_in(holder, key) if each != reference]
        if place == chosen:
            holder[key].append(reference)
        if not holder[key]:
            del holder[key]


def _where(raw: Raw, name: str) -> Box:
    places = _places(raw)
    now = next((place for place, (_, holder, key) in places.items() if f"{{{name}}}" in list_in(holder, key)), "")
    choices = {place: label for place, (label, _, _) in places.items()}
    if not now:
        choices = {"": "Elsewhere, or nowhere"} | choices
    return Box("Where it is shown", now, partial(_show_in, raw, name), name, choices=choices)


def rows_boxes(table: Raw) -> list[Box]:
    def whole() -> list[object]:
        headings, rows = table.get("headings"), list_in(table, "rows")
        return [headings, *rows] if headings else list(rows)

    def lay(rows: list[object], *, headed: bool) -> None:
        table.pop("headings", None)
        if headed:
            table.update(headings=rows[0] if rows else [], rows=rows[1:])
        else:
            table["rows"] = rows

    rows = Box(
        "Rows",
        ROWS.show(whole()),
        lambda text: lay(ROWS.read(text), headed="headings" in table),
        held=whole(),
        help="Paste it from a spreadsheet, or put | between cells. {n} prints the figure n.",
        lines=3,
        problem="" if table.get("rows") else NEEDED,
    )
    first = Box(
        "Its first row is",
        "headings" if "headings" in table else "row",
        lambda chosen: lay(whole(), headed=chosen == "headings"),
        choices={"headings": "Headings", "row": "Like the others"},
    )
    return [rows, first]


def _table(table: Raw) -> Group:
    caption = box(table, "caption", "Caption")
    if "columns" not in table:
        return Group("", "A table", [*(rows_boxes(table) if "rows" in table else []), caption])
    columns = [
        Group(
            f"column{entry.place + 1}",
            "A list",
            [
                entry.key_box("Heading", needed=False),
                entry.value_box("Values", help="A list's name in braces, such as {x}."),
            ],
            remove=removing_entry(table, "columns", entry) if len(entry.table) > 1 else None,
        )
        for entry in entries_of(table, "columns")
    ]
    return Group(
        "", "A table of lists", [caption], columns, [Action("Add a list", lambda: add_entry(table, "columns", "", ""))]
    )


def _picture(picture: Raw) -> Group:
    data = str(picture.get("data", ""))
    # In base64, every JPEG starts with these characters.
    kind = "jpeg" if data.startswith("/9j") else "png"
    return Group("", "A picture", [description_box(picture)], picture=f"data:image/{kind};base64,{data}")
