"""The form that takes a roster or a dataset."""

from flask_wtf.file import FileField
from wtforms import TextAreaField

from question_bank import InputError
from question_bank.tables import MAX_FILE_BYTES
from quizapp.web.forms import Form


class TableForm(Form):
    file = FileField("A CSV or Excel file", render_kw={"accept": ".csv,.tsv,.txt,.xlsx"})
    pasted = TextAreaField("Or paste the rows", render_kw={"rows": 6, "spellcheck": "false"})

    def content(self) -> bytes:
        data = self.file.data.read(MAX_FILE_BYTES + 1) if self.file.data else (self.pasted.data or "").encode()
        if not data.strip():
            raise InputError("Choose a file, or paste some rows.")
        return bytes(data)
