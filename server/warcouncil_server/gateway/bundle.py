"""Gathering ES modules by their imports, so that a VTT's package needs no build step.

This reads only the forms that our own formatted sources use.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def as_one_script(entry: Path) -> str:
    """`entry` and all that it imports, each module in a scope of its own and after its imports."""
    names: dict[Path, str] = {}
    parts: list[str] = []

    def include(module: Path) -> str:
        def bind(found: re.Match[str]) -> str:
            source = include((module.parent / found[2]).resolve())
            return f"const {found[1].replace(' as ', ': ')} = {source};\n" if found[1] else ""

        if module not in names:
            names[module] = re.sub(r"\W", "_", f"{module.parent.name}_{module.stem}")
            code = _IMPORT.sub(bind, module.read_text(encoding="utf-8"))
            exports = ", ".join(found[2] for found in _EXPORT.finditer(code))
            body = _EXPORT.sub(r"\1", code)
            parts.append(
                f"const {names[module]} = (() => {{\n{body}return {{ {exports} }};\n}})();"
            )
        return names[module]

    include(entry.resolve())
    return "\n\n".join(['(() => {\n"use strict";', *parts, "})();\n"])
