from wtforms import HiddenField, SelectField

from question_bank import Dataset
from question_bank.tables import Pairs
from quizapp.forms import Form, line_field

_FROM_THE_HEADING = "Empty takes it from the heading."
_HELPS_MARKING = "Separated by commas. They help in marking written answers."


class ColumnsForm(Form):
    # The file travels in the page, so that nothing is stored until its columns are chosen.
    carried = HiddenField()
    x = SelectField("Column for x, the predictor", validate_choice=False)
    x_name = line_field("Name of x", 200, required=False, description=_FROM_THE_HEADING)
    x_unit = line_field("Unit of x", 200, required=False, description=_FROM_THE_HEADING)
    x_aliases = line_field("Other words for x", 200, required=False, description=_HELPS_MARKING)
    y = SelectField("Column for y, the outcome", validate_choice=False)
    y_name = line_field("Name of y", 200, required=False, description=_FROM_THE_HEADING)
    y_unit = line_field("Unit of y", 200, required=False, description=_FROM_THE_HEADING)
    y_aliases = line_field("Other words for y", 200, required=False, description=_HELPS_MARKING)

    def dataset(self, pairs: Pairs) -> Dataset:
        variables = {
            axis: {
                "name": self[f"{axis}_name"].data or getattr(pairs, f"{axis}_name")[:200],
                "unit": self[f"{axis}_unit"].data or getattr(pairs, f"{axis}_unit")[:200],
                "aliases": [
                    alias.strip() for alias in (self[f"{axis}_aliases"].data or "").split(",") if alias.strip()
                ][:50],
                "values": [
                    int(value) if value.is_integer() and abs(value) < 1e15 else value
                    for value in getattr(pairs, f"{axis}s")
                ],
            }
            for axis in "xy"
        }
        return Dataset.from_json(variables)
