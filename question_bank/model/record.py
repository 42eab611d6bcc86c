"""The base of everything that is frozen as JSON."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from question_bank.errors import InputError
from question_bank.model.formula import formula


def _checked(text: str) -> str:
    formula(text)
    return text


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


FormulaText = Annotated[str, AfterValidator(_checked)]
# PostgreSQL refuses NUL. Pydantic itself refuses lone surrogates in text of limited length.
STORABLE = AfterValidator(_storable)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def from_json(cls, data: object) -> Self:
        """From parsed JSON. The first fault is reported with its place, counting from 1."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(
                [cls.__name__.lower(), *(str(step + 1) if isinstance(step, int) else step for step in fault["loc"])]
            )
            raise InputError(f"{place}: {fault['msg'].removeprefix('Value error, ')}") from error

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)
