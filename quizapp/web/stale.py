"""A form acts on what its page showed. If that has changed since, it says so and keeps what was typed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flask import request
from wtforms import Field, HiddenField

from quizapp.web.forms import Form


class EditForm(Form):
    """A form of stored values. It does not validate if any of them has changed since its page was shown.

    It then holds the new values in the fields that this person left alone, and can be sent again.
    """

    shown = HiddenField()

    def __init__(self, stored: Mapping[str, Any], **settings: Any) -> None:
        super().__init__(data=stored, **settings)
        self._stored = {name: value for name, value in stored.items() if name in self}
        self._earlier: dict[str, Any] = {}
        with suppress(ValueError, TypeError):
            self._earlier = dict(json.loads(request.form.get("shown", "")))
        if "reconsider" not in request.form:
            self.shown.data = json.dumps({name: _comparable(value) for name, value in self._stored.items()})

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid = super().validate(extra_validators)
        moved = [name for name, value in self._stored.items() if name in self and self._has_moved(name, value)]
        for name in moved:
            self._merge(self[name], self._earlier[name], self._stored[name])
        return is_valid and not moved

    def _has_moved(self, name: str, stored: Any) -> bool:
        return name in self._earlier and _comparable(stored) not in (self._earlier[name], _comparable(self[name].data))

    def _merge(self, field: Field, earlier: Any, stored: Any) -> None:
        said = "This was changed elsewhere after you opened the page"
        if isinstance(stored, list):
            unticked = [each for each in earlier if each not in field.data]
            ticked = [each for each in field.data if each not in earlier]
            field.data = [each for each in dict.fromkeys([*stored, *ticked]) if each not in unticked]
            self.refuse(field.name, f"{said}. It now shows that change and yours. Nothing is saved yet.")
        elif _comparable(field.data) == earlier:
            field.data, field.raw_data = stored, None
            self.refuse(field.name, f"{said}, and now shows its new value. Nothing is saved yet.")
        else:
            now = "empty" if stored in (None, "") else stored
            self.refuse(field.name, f"{said}, to {now}. Nothing is saved yet. Send the form again to replace that.")


def _comparable(value: Any) -> str | list[str]:
    if isinstance(value, list):
        return sorted(value)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return "" if value is None else f"{value:.12g}" if is_number else str(value)
