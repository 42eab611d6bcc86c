"""Applying a sent form to the file that its page showed."""

from collections.abc import Mapping
from typing import NamedTuple

from question_bank.authoring.record import Raw
from question_bank.toml_file import parse
from question_bank.writing.pictures import shrunk
from quizapp.authoring.editor.controls import Action, Group
from quizapp.authoring.editor.exhibits import add_exhibit
from quizapp.authoring.editor.file_text import rewritten
from quizapp.authoring.editor.layout import form_for
from quizapp.authoring.editor.own_data import SavedData


class Edited(NamedTuple):
    source: str
    typed_only: str
    """Without the action, which is what undoing it goes back to."""
    place: str = ""
    """The id of the group to go to."""


def form_of(source: str, saved: SavedData) -> Group:
    return form_for(parse(source, "file"), saved)


def tidy(text: str) -> str:
    """As a browser sent it, without what a file or a database cannot hold."""
    return "".join(c for c in text.replace("\r\n", "\n") if c in "\n\t" or (c >= " " and c != "\x7f"))


def edited(shown: str, sent: Mapping[str, str], saved: SavedData, action: str = "", picture: bytes = b"") -> Edited:
    raw = parse(shown, "file")
    _store_typed(raw, sent, saved)
    typed_only, place = rewritten(shown, raw), ""
    form = form_for(raw, saved)
    for group in form.walk():
        if chosen := next((each for each in group.actions if each.id == action), None):
            chosen.do()
            # New data brings new names, so some formulas may need rereading.
            _store_typed(raw, {}, saved)
            place = _place_after(chosen, group, form, form_for(raw, saved))
    if picture:
        add_exhibit(raw, "picture", {"description": "", "data": shrunk(picture)})
        place = _first_added(form, form_for(raw, saved))
    return Edited(rewritten(typed_only, raw), typed_only, place)


def _store_typed(raw: Raw, sent: Mapping[str, str], saved: SavedData) -> None:
    """A box that was left alone changes nothing, so whatever it could only roughly show stays whole."""
    boxes, changed = form_for(raw, saved).every_box, {}
    for box in (each for each in boxes if each.id in sent):
        text = tidy(sent[box.id]).strip(" \n")
        if text != tidy(box.value).strip(" \n") and (box.choices is None or text in box.choices):
            changed[box.id] = text
    # A formula is read knowing the names that were typed beside it, so names go first.
    for box in boxes:
        if box.is_name and box.id in changed:
            box.store(changed.pop(box.id))
    for box in form_for(raw, saved).every_box:
        if box.id in changed or box.needs_rereading:
            box.store(changed.get(box.id, box.value))


def _place_after(action: Action, group: Group, before: Group, after: Group) -> str:
    if action is group.remove:
        return group.parent_id
    if action.stays:
        return group.id
    if action.shift:
        # Ids go by position, so the group now has its neighbour's.
        movable = [each.id for each in before.walk() if each.moves and each.parent_id == group.parent_id]
        return movable[movable.index(group.id) + action.shift]
    return _first_added(before, after) or group.id


def _first_added(before: Group, after: Group) -> str:
    earlier = {group.id for group in before.walk()}
    return next((group.id for group in after.walk() if group.id not in earlier), "")
