import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.scenarios import EXAMPLE_NAMES, ROOT, example
from warcouncil_server.gateway.schema import schema

PUBLISHED = json.loads((ROOT / "protocol/warcouncil_protocol/schema.json").read_text("utf-8"))


def validator(reference):
    return Draft202012Validator({"$defs": PUBLISHED["$defs"]} | reference)


def test_the_published_schema_has_not_drifted():
    assert json.loads(json.dumps(schema())) == PUBLISHED, "run scripts/generate_schema.py"


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_a_whole_battle_fits_the_schema(server, name):
    table = await server.table(name)
    exported = (await table.gm.ok("export_scenario"))["scenario"]
    await table.gm.now("play_out")
    await table.gm.until(lambda view: view["result"])
    await table.gm.ok("report")
    await table.gm.refused("stale_step", "resolve", step=0)
    late = await server.join(table.tokens["a"])
    for frame in table.gm.frames + late.frames:
        validator({"$ref": "#/$defs/Message"}).validate(frame)
    rules = PUBLISHED["x-rulesets"][example(name)["ruleset"]]
    validator(rules["options"]).validate(exported["options"])
    validator(rules["force"]).validate(exported["a"])
