"""A battle that stays in memory and one that is read back are the same battle."""

from random import Random

import pytest

from tests.support.scenarios import EXAMPLE_NAMES, example
from warcouncil_protocol.commands import PlayOut
from warcouncil_protocol.scenario import Scenario
from warcouncil_server.battle.decide import decide
from warcouncil_server.battle.encoding import decoder, encode
from warcouncil_server.battle.events import Played
from warcouncil_server.battle.muster import create
from warcouncil_server.battle.pace import carry_on
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.world import World


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_state_of_the_rules_survives_being_stored(name, seed):
    world = World(0, Random(seed))
    battle = create(Scenario.parse(example(name)), world).battle
    draft = decide(battle, "gm", PlayOut(type="play_out", id="1", step=0), world)
    while draft.battle.phase != "ended":
        carry_on(draft)
    held = [event.situation for event in draft.events if isinstance(event, Played)]
    read_back = decoder(list[Situation]).decode(encode(held))
    assert [each.live for each in read_back] == [each.live for each in held] != []
