"""Resolve the next step and print it. Bind it to a key: `python resolve.py GM_LINK`."""

import sys

import warcouncil

try:
    with warcouncil.Battle(sys.argv[1]) as battle:
        for entry in battle.resolve():
            print(entry.text)
except (warcouncil.Refusal, warcouncil.Unreachable) as problem:
    sys.exit(str(problem))
