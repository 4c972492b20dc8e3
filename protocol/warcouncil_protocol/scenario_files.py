"""Reading a scenario from TOML, JSON or YAML."""

import json
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import yaml

from warcouncil_protocol.base import Json, check_shape
from warcouncil_protocol.errors import ErrorCode, Refusal, printable
from warcouncil_protocol.scenario import Scenario

__all__ = ()

ScenarioFormat = Literal["toml", "json", "yaml"]

_FORMATS: dict[str, ScenarioFormat] = {
    ".toml": "toml",
    ".json": "json",
    ".yaml": "yaml",
    ".yml": "yaml",
}


def _without_repeats(pairs: list[tuple[Any, Any]]) -> Json:
    """JSON and YAML would keep the last of two fields with one name, and lose the first."""
    fields: Json = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f'the field "{name}" is given twice')
        fields[name] = value
    return fields


class _YamlLoader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        _without_repeats([(str(key.value), None) for key, _ in node.value if key.value != "<<"])
        return super().construct_mapping(node, deep)


_PARSERS: dict[ScenarioFormat, Callable[[str], object]] = {
    "toml": tomllib.loads,
    "json": partial(json.loads, object_pairs_hook=_without_repeats),
    "yaml": partial(yaml.load, Loader=_YamlLoader),
}


def read_scenario(path: Path | str) -> Scenario:
    """The file's suffix gives its format. Raises a `Refusal` that says what is wrong with it."""
    return Scenario.parse(read_document(Path(path)))


def parse_scenario(text: str, file_format: ScenarioFormat) -> Scenario:
    return Scenario.parse(_parse(text, file_format))


def read_document(path: Path) -> Json:
    if path.suffix.lower() not in _FORMATS:
        raise _unreadable(f"{path.name} should end in one of: {', '.join(_FORMATS)}.")
    return _parse(read_text(path), _FORMATS[path.suffix.lower()])


def read_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that Notepad and PowerShell write."""
    try:
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise _unreadable(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _unreadable(f"Line {line} of {path.name} is not UTF-8. Save it as UTF-8.") from None


def _parse(text: str, file_format: ScenarioFormat) -> Json:
    try:
        document = _PARSERS[file_format](text)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise _unreadable(f"Not valid {file_format.upper()}: {_cause(error)}") from None
    except (LookupError, AttributeError, TypeError):  # PyYAML's answer to `!!bool maybe`
        raise _unreadable("Not valid YAML: a value does not fit its !! tag.") from None
    if not isinstance(document, dict):
        raise _unreadable("The file should hold a set of named fields.")
    check_shape(document)
    return document


def _cause(error: Exception) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark):
        return (
            f"{printable(error.problem, 200)} (at line {mark.line + 1}, column {mark.column + 1})"
        )
    return printable(error, 200)


def _unreadable(message: str) -> Refusal:
    return Refusal(ErrorCode.INVALID, message)
