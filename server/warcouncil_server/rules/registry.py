"""Every ruleset that the server plays."""

from warcouncil_protocol.base import choose
from warcouncil_protocol.errors import invalid
from warcouncil_server.rules.bcr import BattleCoreRules
from warcouncil_server.rules.ruleset import AnyRuleset
from warcouncil_server.rules.shadowdark import Shadowdark
from warcouncil_server.rules.skirmish import Skirmish
from warcouncil_server.rules.tiny_d10 import TinyD10

_ALL: list[AnyRuleset] = [
    Shadowdark(),
    BattleCoreRules(),
    TinyD10(),
    Skirmish(),
]
RULESETS = {rules.id: rules for rules in _ALL}


def find_ruleset(name: str) -> AnyRuleset:
    try:
        return RULESETS[choose(name, RULESETS, "ruleset")]
    except ValueError as error:
        raise invalid("ruleset", str(error)) from None
