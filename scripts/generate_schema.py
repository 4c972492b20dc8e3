"""Write schema.json from the protocol's models. A test fails while the two differ."""

import json
from pathlib import Path

import warcouncil_protocol
from warcouncil_server.gateway.schema import schema

if __name__ == "__main__":
    target = Path(warcouncil_protocol.__file__).with_name("schema.json")
    target.write_text(json.dumps(schema(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
