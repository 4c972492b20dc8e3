"""The JSON Schema from which clients build their forms and types."""

from typing import Literal

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import COMMANDS
from warcouncil_protocol.errors import ErrorCode
from warcouncil_protocol.messages import MESSAGES, CampaignSnapshot
from warcouncil_protocol.odds import Simulation
from warcouncil_server.rules.registry import RULESETS
from warcouncil_server.rules.ruleset import AnyRuleset


def schema() -> Json:
    """The whole wire contract. `x-rulesets` points to each ruleset's force, options and actions."""
    inputs: list[type[BaseModel]] = [*COMMANDS.values()]
    for rules in RULESETS.values():
        inputs += [rules.force_model, rules.options_model, *rules.action_models]
        quartermaster = rules.quartermaster
        inputs += [quartermaster.army_model, quartermaster.options_model]
        inputs += quartermaster.action_models
    models: list[tuple[type[BaseModel], Literal["validation", "serialization"]]] = [
        *((model, "validation") for model in inputs),
        *((model, "serialization") for model in (*MESSAGES, CampaignSnapshot, Simulation)),
    ]
    found, document = models_json_schema(models)
    refs = {model: ref for (model, _), ref in found.items()}

    def describe(rules: AnyRuleset) -> Json:
        quartermaster = rules.quartermaster
        return {
            "name": rules.name,
            "blurb": rules.blurb,
            "loss_unit": rules.loss_unit,
            "force": refs[rules.force_model],
            "options": refs[rules.options_model],
            "actions": {kind: refs[model] for kind, model in rules.actions.items()},
            "campaign": {
                "army": refs[quartermaster.army_model],
                "options": refs[quartermaster.options_model],
                "actions": {kind: refs[model] for kind, model in quartermaster.actions.items()},
                "offscreen": quartermaster.offscreen,
            },
        }

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "War Council protocol",
        "x-protocol": PROTOCOL_VERSION,
        "x-rulesets": {rules.id: describe(rules) for rules in RULESETS.values()},
        "anyOf": [{"$ref": "#/$defs/Command"}, {"$ref": "#/$defs/Message"}, refs[CampaignSnapshot]],
        "$defs": {
            "Command": {"oneOf": [refs[model] for model in COMMANDS.values()]},
            "Message": {"oneOf": [refs[model] for model in MESSAGES]},
            "ErrorCode": {"enum": [code.value for code in ErrorCode]},
            **document["$defs"],
        },
    }
