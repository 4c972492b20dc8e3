"""The facts of a JSON Schema, by the path of each field. The names of its models are not facts."""

import json

_LOWEST = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_HIGHEST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def shapes(path, node, definitions, *, sent):
    """`sent` by a client, a value may come to be freer. Received, it may come to be narrower."""
    branches = list(_branches(node, definitions))
    values = sorted({value for branch in branches for value in _values(branch)})
    facts = {"takes": values, **_limits(branches)} if sent else {"gives": values}
    if sent and "default" in node:
        facts["default"] = _unless_fields(node["default"])
    yield path, facts
    for branch in branches:
        tag = _tag(branch)
        here = f"{path}({tag})" if tag else path
        if tag:
            yield here, {}
        yield from _parts(here, branch, definitions, sent)


def _parts(path, branch, definitions, sent):
    if "properties" in branch:
        yield f"{path}.", {"requires" if sent else "has": sorted(branch.get("required", []))}
    parts = {f".{name}": field for name, field in branch.get("properties", {}).items()}
    parts |= {f"[{index}]": item for index, item in enumerate(branch.get("prefixItems", []))}
    parts |= {"[]": branch.get("items"), ".*": branch.get("additionalProperties")}
    parts |= {".KEY": branch.get("propertyNames")}
    for name, part in parts.items():
        if isinstance(part, dict):
            yield from shapes(path + name, part, definitions, sent=sent)


def _branches(node, definitions):
    if "$ref" in node:
        yield from _branches(definitions[node["$ref"].rpartition("/")[2]], definitions)
    elif alternatives := node.get("anyOf") or node.get("oneOf"):
        for each in alternatives:
            yield from _branches(each, definitions)
    else:
        yield node


def _tag(branch):
    fields = branch.get("properties", {})
    return fields.get("type", fields.get("kind", {})).get("const")


def _values(branch):
    if "const" in branch or "enum" in branch:
        return map(json.dumps, branch.get("enum") or [branch["const"]])
    return [json.dumps(tag) if (tag := _tag(branch)) else branch.get("type", "anything")]


def _limits(branches):
    found = {key: value for branch in branches for key, value in branch.items()}
    if any(branch.get("type") == "integer" for branch in branches):
        inward = {"exclusiveMinimum": 1, "exclusiveMaximum": -1}
        found |= {key: found[key] + step for key, step in inward.items() if key in found}
    return {
        "at least": next((found[key] for key in _LOWEST if key in found), None),
        "at most": next((found[key] for key in _HIGHEST if key in found), None),
        "pattern": found.get("pattern"),
    }


def _unless_fields(default):
    """An object may gain fields, and each has a default of its own."""
    return None if isinstance(default, dict) else json.dumps(default)
