"""Write a battle's log to a file as it happens: `python feed_logger.py LINK battle.jsonl`.

Run again with the same file, it carries on after the last entry there.
"""

import sys
from pathlib import Path

import warcouncil

with (
    warcouncil.Battle(sys.argv[1]) as battle,
    Path(sys.argv[2]).open("a+", encoding="utf-8") as file,
):
    file.seek(0)
    for entry in battle.feed(after=sum(1 for _ in file)):
        print(entry.model_dump_json(), file=file, flush=True)
