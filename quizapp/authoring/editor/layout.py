"""The whole form for one file."""

from functools import partial
from string import ascii_lowercase

from question_bank import built_in
from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import Action, Box, Group, box
from quizapp.authoring.editor.entries import add_entry, append, list_in, moving, removing
from quizapp.authoring.editor.exhibits import exhibits_group, with_its_tables
from quizapp.authoring.editor.figures import condition_boxes, figure_groups, phrase_groups, steps_group
from quizapp.authoring.editor.names import names_in
from quizapp.authoring.editor.own_data import SavedData, data_group
from quizapp.authoring.editor.parts import new_parts, part_group
from quizapp.authoring.editor.scenarios import scenarios_group
from quizapp.authoring.editor.typed import NUMBER, ONE_LINE, PLAIN, TEXT, Notation, figure_notation, formula_notation

_FIGURES = (
    "A value may be 12, a list such as 3, 5, 8 or red, blue, a range such as 10 to 20 or 1.5 to 3 by 0.1,"
    " a choice such as 0.9 or 0.95, or a formula. For a table, give each row a line."
)


def form_for(raw: Raw, saved: SavedData) -> Group:
    """Its boxes and actions change `raw`. Raises InputError if the file's headings are not those of a question."""
    names = names_in(raw)
    formulas, figures = formula_notation(names), figure_notation(names)
    add_figure = Action("Add a figure", lambda: add_entry(raw, "given", "", ""))
    phrases = phrase_groups(raw)
    groups = [
        Group("about", "The question", [*_heading_boxes(raw), _text_box(raw)]),
        Group("phrases", "Phrases", groups=phrases, help="Text prints a phrase by its name in braces.")
        if phrases
        else None,
        Group(
            "figures",
            "Figures",
            groups=figure_groups(raw, raw, figures),
            adds=[add_figure],
            more=condition_boxes(raw, formulas),
            help=_FIGURES,
        ),
        scenarios_group(raw, figures),
        data_group(raw, saved),
        exhibits_group(raw, formulas),
        steps_group(raw, formulas),
        *(_section(raw, raw, place, formulas, figures) for place in range(len(tables_in(raw, "section")))),
        Group("end", "", adds=[Action("Add a part", lambda: append(raw, "section", {"ask": ""}))]),
        _cases(raw, formulas, figures),
        _examples(raw),
    ]
    form = Group("", "", groups=list(filter(None, groups)))
    form.identify()
    return form


def _heading_boxes(raw: Raw) -> list[Box]:
    topics = {"": "None of these"} | built_in().topic_titles
    return [
        box(raw, "title", "Title", ONE_LINE, needed=True, lines=1, help="For lists. An exam does not show it."),
        box(raw, "minutes", "Minutes", NUMBER, needed=True),
        box(raw, "topic", "Topic", PLAIN, choices=topics, help="Reports count its marks under this."),
    ]


def _text_box(holder: Raw) -> Box:
    advice = "A figure's name in braces prints it: {n}, {price:2} to 2 decimals, or {level:%} as a percentage."
    return box(holder, "text", "Opening text", needed="text" in holder, lines=3, help=advice)


def _section(raw: Raw, holder: Raw, place: int, formulas: Notation, figures: Notation) -> Group:
    section = tables_in(holder, "section")[place]
    parts = [part_group(raw, section, at, formulas) for at in range(len(tables_in(section, "part")))]
    number = place + (0 if holder is raw else len(tables_in(raw, "section")))
    letter = ascii_lowercase[number : number + 1] or str(number + 1)
    conditions = condition_boxes(section, formulas) if section.keys() & {"require", "prefer"} else []
    return Group(
        letter,
        f"Part ({letter})",
        [box(section, "ask", "What to do", needed=True, lines=2)],
        [*figure_groups(raw, section, figures), *parts],
        new_parts(raw, section),
        [_conclusion(section), box(section, "leeway", "A choice of method, which exports leave out"), *conditions],
        moving(holder, "section", place),
        with_its_tables(raw, removing(holder, "section", section)),
        is_section=True,
    )


def _conclusion(section: Raw) -> Box:
    """Its sentences, and not the tables or lines of working among them."""

    def is_sentence(line: object) -> bool:
        if not isinstance(line, str):
            return False
        is_only_a_name = line.startswith("{") and line.endswith("}") and line[1:-1].isidentifier()
        return not is_only_a_name

    def store(text: str) -> None:
        typed = [TEXT.read(line.strip()) for line in text.splitlines() if line.strip()]
        lines: list[object] = []
        # Each sentence takes the place of an old one, so that tables and working stay where they were.
        for line in list_in(section, "conclude"):
            if not is_sentence(line):
                lines.append(line)
            elif typed:
                lines.append(typed.pop(0))
        section["conclude"] = lines + typed
        if not section["conclude"]:
            del section["conclude"]

    sentences = list(filter(is_sentence, list_in(section, "conclude")))
    advice = "The working is written for you. These lines come after it."
    return Box("End of the solution", "\n".join(map(TEXT.show, sentences)), store, sentences, advice, lines=2)


def _cases(raw: Raw, formulas: Notation, figures: Notation) -> Group | None:
    every, groups = table_in(raw, "case"), []
    for at, name in enumerate(every, 1):
        case = table_in(every, name)
        sections = (_section(raw, case, place, formulas, figures) for place in range(len(tables_in(case, "section"))))
        group = Group(f"case{at}", f"Case: {name}", [_text_box(case)] if "text" in case else [], is_folded=True)
        group.groups = [*phrase_groups(case), *figure_groups(raw, case, figures), *sections]
        group.more = condition_boxes(case, formulas) if case.keys() & {"require", "prefer"} else []
        if len(every) > 1 and "case" not in table_in(raw, "given"):
            group.remove = Action("Remove", partial(every.pop, name))
        groups.append(group)
    return Group("cases", "Cases", groups=groups, help="Each student gets one of these.") if groups else None


def _examples(raw: Raw) -> Group | None:
    groups = [
        Group(f"example{at}", f"Example {at}", help=_described(example), remove=removing(raw, "example", example))
        for at, example in enumerate(tables_in(raw, "example"), 1)
    ]
    advice = "The formulas are checked against these. Remove one that no longer applies."
    return Group("examples", "Worked examples", groups=groups, help=advice, is_folded=True) if groups else None


def _described(example: Raw) -> str:
    def listed(key: str) -> str:
        return "; ".join(f"{name} = {value}" for name, value in table_in(example, key).items())

    return f"With {listed('given') or 'any figures'}, it expects {listed('expect')}."
