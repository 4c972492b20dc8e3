"""Reading today's public surface from the code, as docs/programming/compatibility.md lists it."""

import dataclasses
import inspect
import pkgutil
from abc import ABCMeta
from enum import Enum
from importlib import import_module
from typing import get_args, get_type_hints

import typer.main
from pydantic import BaseModel, TypeAdapter

import warcouncil
import warcouncil_protocol
import warcouncil_rules
from tests.released.shapes import shapes
from warcouncil_protocol.errors import CloseCode
from warcouncil_server.cli.app import app
from warcouncil_server.gateway.schema import schema
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.rules.registry import EXAMPLES


def public_modules():
    found = pkgutil.walk_packages(warcouncil_protocol.__path__, "warcouncil_protocol.")
    kit = pkgutil.iter_modules(warcouncil_rules.__path__, "warcouncil_rules.")
    names = [each.name for each in (*found, *kit) if each.name != "warcouncil_rules.internal"]
    return [warcouncil, warcouncil_protocol, warcouncil_rules, *map(import_module, names)]


def python():
    for module in public_modules():
        for name in getattr(module, "__all__", ()):
            yield from python_object(f"{module.__name__}.{name}", getattr(module, name))


def python_object(name, value):
    if inspect.isfunction(value):
        is_async = inspect.iscoroutinefunction(value) or inspect.isasyncgenfunction(value)
        yield name, {"is": "async" if is_async else "function", **_signature(value)}
    elif not inspect.isclass(value):
        yield name, {"is": "value", "has": [arg for arg in get_args(value) if isinstance(arg, str)]}
    else:
        bases = [base.__name__ for base in value.__mro__[1:] if issubclass(base, BaseException)]
        is_called = inspect.isfunction(value.__init__) and not issubclass(value, BaseModel | Enum)
        signature = _signature(value.__init__) if is_called else {}
        yield name, {"is": "class", "has": bases, **signature}
        if isinstance(value, ABCMeta) and not issubclass(value, BaseModel):
            yield f"{name}: a subclass", {"requires": sorted(value.__abstractmethods__)}
        for member in _members(value):
            yield from python_object(f"{name}.{member}", getattr(value, member, None))


def _members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("warcouncil")]
    names = {name for base in ours for name in vars(base)} - set(dir(BaseModel))
    names |= set(getattr(cls, "model_fields", ()))
    names |= {name for base in ours for name in inspect.get_annotations(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return [name for name in names if not name.startswith("_")]


def _signature(function):
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return {
        "takes": [stars.get(p.kind, p.name) for p in given if p.kind != p.POSITIONAL_ONLY],
        "in order": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
        "requires": [p.name for p in named if p.default is p.empty],
        **{f"default {p.name}": repr(p.default) for p in named if p.default is not p.empty},
    }


def command_line():
    yield from _command("warcouncil", typer.main.get_command(app))
    yield "examples", {"has": sorted(EXAMPLES)}
    for name, field in Settings.model_json_schema()["properties"].items():
        yield from shapes(f"WARCOUNCIL_{name.upper()}", field, {}, sent=True)


def _command(path, command):
    hints = get_type_hints(command.callback) if command.callback else {}
    required, position = [], 0
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            position += 1
            names = [f"argument {position}"]
        else:
            names = parameter.opts + parameter.secondary_opts
        required += names[:1] if parameter.required else []
        node = TypeAdapter(hints[parameter.name]).json_schema()
        if not parameter.required:
            node["default"] = parameter.default
        for name in names:
            yield from shapes(f"{path} {name}", node, node.get("$defs"), sent=True)
        if parameter.envvar:
            yield f"{path} ${parameter.envvar}", {}
    yield path, {"requires": required}
    for name, each in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", each)


def wire():
    """With the scenario format, which is a `create`'s, and the report's, which is an `ok`'s."""
    document = schema()
    definitions = document["$defs"]
    yield from shapes("command", definitions["Command"], definitions, sent=True)
    yield from shapes("message", definitions["Message"], definitions, sent=False)
    yield "message", {}  # in place of its list of types, which may grow
    for name in ("CampaignSnapshot", "Simulation"):
        yield from shapes(name, definitions[name], definitions, sent=False)
    yield "error codes", {"has": definitions["ErrorCode"]["enum"]}
    yield "close codes", {code.name: code.value for code in CloseCode}
    yield from _rulesets("x-rulesets", document["x-rulesets"], definitions)


def _rulesets(path, node, definitions):
    if not isinstance(node, dict):
        yield path, {}
    elif "$ref" in node:
        yield from shapes(path, node, definitions, sent=True)
    else:
        for name, each in node.items():
            yield from _rulesets(f"{path}.{name}", each, definitions)
