"""The two base models, and the field types that every input is built from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, Self, get_args
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError, core_schema

from warcouncil_protocol.errors import UNPRINTABLE, ErrorCode, Refusal, field_path, invalid, unknown
from warcouncil_protocol.typography import as_typed, could_be_thousands, plain_number

__all__ = ()

Json = dict[str, Any]

MAX_NESTING = 16
MAX_VALUES = 100_000
_LONG_LIST = 1000


def problem(message: str, *field: str | int) -> PydanticCustomError:
    """For a validator to raise. `field` is the path from the validated value to the fault."""
    return PydanticCustomError("problem", "{message}", {"field": field, "message": message})


class Input(BaseModel):
    """Something people write. An unknown field is a typing mistake, so it is refused."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,  # YAML reads a unit called 300 as a number
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _check_first(cls, data: object) -> object:
        """Pydantic would note a fault in each of 50,000 items before it counted them."""
        if isinstance(data, dict):
            fields = cls.__pydantic_fields__
            for name, value in data.items():
                if name not in fields:
                    raise problem(unknown("field", name, fields), str(name))
                if type(value) is list and len(value) > _LONG_LIST:
                    for rule in fields[name].metadata:
                        if len(value) > (most := getattr(rule, "max_length", None) or len(value)):
                            raise problem(f"should list at most {most}", name)
        return data

    @classmethod
    def parse(cls, data: object, *at: str) -> Self:
        """Validate `data`, found at path `at`, or raise a `Refusal` that names the field."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise explain(error, *at) from None


class Output(BaseModel):
    """Something the server sends. An unknown field comes from a newer server, so it is ignored."""

    model_config = ConfigDict(
        frozen=True, defer_build=True, json_schema_serialization_defaults_required=True
    )


def check_shape(document: Json, levels: int = MAX_NESTING, values: int = MAX_VALUES) -> None:
    """Refuse what is too deep or too big to validate safely, such as YAML that repeats itself."""
    level: list[object] = [document]
    budget = values
    for _ in range(levels):
        containers = [each for each in level if isinstance(each, (dict, list))]
        if not containers:
            return
        budget -= sum(map(len, containers))
        if budget < 0:
            raise Refusal(ErrorCode.INVALID, f"The input has more than {values:,} values.")
        level = [
            v for each in containers for v in (each.values() if isinstance(each, dict) else each)
        ]
    raise Refusal(ErrorCode.INVALID, f"The input is nested more than {levels} levels deep.")


def laid_over(current: Json, changes: Json) -> Json:
    """`current` with `changes`, which need give only the parts of a group that they change."""
    return current | {
        name: laid_over(current[name], value)
        if isinstance(value, dict) and isinstance(current.get(name), dict)
        else value
        for name, value in changes.items()
    }


def explain(error: ValidationError, *at: str) -> Refusal:
    """The first fault that validation found, in plain words."""
    fault = error.errors(include_url=False)[0]
    location = (*at, *fault["loc"], *fault.get("ctx", {}).get("field", ()))
    missing = fault["type"] == "missing"
    return invalid(field_path(location) or "input", _plain_words(fault), missing=missing)


_PLAIN_WORDS = {
    "missing": "is required",
    "model_type": "should be a set of named fields",
    "dict_type": "should be a set of named fields",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_parsing": "should be a number",
    "float_type": "should be a number",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "string_type": "should be text",
    "string_unicode": "should be text in UTF-8",
    "string_too_short": "should not be empty",
    "too_short": "should list at least {min_length}",
    "too_long": "should list at most {max_length}",
    "greater_than_equal": "should be at least {ge}",
    "less_than_equal": "should be at most {le}",
}


def _plain_words(fault: ErrorDetails) -> str:
    if template := _PLAIN_WORDS.get(fault["type"]):
        return template.format_map(fault.get("ctx", {}))
    return re.sub(r"^(Input|String|Value error,) ", "", fault["msg"])


def about(title: str, help_text: str | None = None, *, group: str | None = None) -> Any:
    """A field's label, help and section in the forms that clients build from the schema."""
    extra: Json | None = {"x-group": group} if group else None
    return Field(title=title, description=help_text, json_schema_extra=extra)


@dataclass(frozen=True)
class Between:
    """Annotates an `int` with its limits, reads it as books print it, and refuses `true`."""

    lowest: int
    highest: int

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        number = core_schema.int_schema(ge=self.lowest, le=self.highest)
        return core_schema.no_info_before_validator_function(_whole_number, number)


def _number(value: object) -> object:
    return plain_number(value) if isinstance(value, str) else value


def _whole_number(value: object) -> object:
    if isinstance(value, bool):
        raise problem("should be a whole number")
    if isinstance(value, str) and could_be_thousands(plain_number(value)):
        raise problem(f"{plain_number(value)} could be thousands or decimals; leave out the dot")
    return _number(value)


AS_PRINTED = BeforeValidator(_number)
"""Annotates a `float`, after its limits, so that it is read as books print it."""


def spelling(text: str) -> str:
    """`text` without the differences that people do not mean: case, spaces, `-` and `_`."""
    return re.sub(r"[\s_-]+", " ", text).strip().casefold()


def _loose_spelling(text: str) -> str:
    return spelling(normalize("NFKC", as_typed(text))).removesuffix(".")


def choose(given: object, choices: Iterable[str], what: str = "choice") -> str:
    """The one of `choices` that `given` spells. Raises `ValueError` with a suggestion."""
    known = list(choices)
    if isinstance(given, str):
        if given in known:
            return given
        for reading in (spelling, _loose_spelling):
            wanted = reading(given)
            for choice in known:
                if reading(choice) == wanted:
                    return choice
    raise ValueError(unknown(what, given, known))


def choose_at(path: str, given: object, choices: Iterable[str], what: str) -> str:
    """As `choose`, but a miss is refused as a fault in the field at `path`."""
    try:
        return choose(given, choices, what)
    except ValueError as error:
        raise invalid(path, str(error)) from None


class AnySpelling:
    """Annotates a `Literal` or a `StrEnum` so that any spelling of a choice is accepted."""

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        is_enum = isinstance(source, type) and issubclass(source, Enum)
        choices = [member.value for member in source] if is_enum else get_args(source)
        return core_schema.no_info_before_validator_function(
            lambda given: choose(given, choices), handler(source)
        )


def _one_line(text: str) -> str:
    if UNPRINTABLE.search(text):
        raise problem("should be one line of text, without control characters")
    return text


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    AfterValidator(_one_line),
]
Sentence = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=300),
    AfterValidator(_one_line),
]
