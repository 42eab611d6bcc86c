"""The base of everything that is frozen as JSON."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import core_schema

from question_bank.errors import InputError, did_you_mean
from question_bank.model.formula import formula


def _checked(text: str) -> str:
    formula(text)
    return text


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


T = TypeVar("T")
OneOrMore = Annotated[tuple[T, ...], BeforeValidator(lambda given: given if isinstance(given, list) else [given])]
FormulaText = Annotated[str, AfterValidator(_checked)]
# PostgreSQL refuses NUL. Pydantic itself refuses lone surrogates in text of limited length.
STORABLE = AfterValidator(_storable)


def read_by(reader: Callable[[Any, ValidationInfo], object]) -> GetPydanticSchema:
    """As `PlainValidator`, which would also work out how to write the type, at a tenth of the time to start."""
    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(reader))


class Record(BaseModel):
    # A command uses few of the records, so each one's validator is built on first use.
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def from_json(cls, data: object, context: object = None) -> Self:
        """From parsed JSON. The first fault is reported with its place, counting from 1."""
        try:
            return cls.model_validate(data, context=context)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(
                [
                    getattr(cls, "what", cls.__name__.lower()),
                    *(str(step + 1) if isinstance(step, int) else step for step in fault["loc"]),
                ]
            )
            raise InputError(f"{place}: {fault['msg'].removeprefix('Value error, ')}") from error

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Entry(Record):
    """A record that people write by hand, in which an unknown key is a mistake."""

    what: ClassVar[str]

    @classmethod
    def written_keys(cls) -> list[str]:
        """Those that somebody may write."""
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _has_only_known_keys(cls, given: Any) -> Any:
        known = {field.alias or name for name, field in cls.model_fields.items()}
        if isinstance(given, dict) and (unknown := [key for key in given if key not in known]):
            raise UnknownKey(unknown[0], cls.what, cls.written_keys())
        return given


class UnknownKey(ValueError):
    def __init__(self, key: str, what: str, keys: list[str]) -> None:
        cure = did_you_mean(key, keys)
        super().__init__(f"{key[:60]!r} is not a key of a {what}.{cure} The keys are: {', '.join(keys)}")
        self.key = key
