"""A campaign as one file."""

from collections.abc import Iterable, Mapping

import orjson

from warcouncil_protocol.campaign.archive import ARCHIVE_FORMAT, Archive, Ending, SavedBattle
from warcouncil_protocol.report import Report
from warcouncil_protocol.scenario import Scenario
from warcouncil_server.battle import events as battle_events
from warcouncil_server.battle import queries
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.json_pieces import json_pieces
from warcouncil_server.battle.state import Battle
from warcouncil_server.campaign import commanders
from warcouncil_server.campaign.moves import saved_moves
from warcouncil_server.campaign.reports import filed_reports
from warcouncil_server.campaign.state import Campaign, OpenBattle

Progress = tuple[Battle, Iterable[battle_events.Event]]
"""A battle that is not over, and its journal."""


def export(
    campaign: Campaign, journal: Iterable[bytes], under_way: Mapping[str, Progress]
) -> bytes:
    realm, reports = campaign.realm, filed_reports(journal)
    applied = {each.battle for each in campaign.chronicle}
    archive = Archive(
        format=ARCHIVE_FORMAT,
        settings=campaign.settings,
        day=realm.day,
        armies=tuple(realm.armies.values()),
        removed_hidden=realm.removed_hidden,
        commanders=tuple(map(commanders.saved, campaign.commanders)),
        battles=tuple(_saved(each, reports, under_way) for each in realm.battles.values()),
        chronicle=campaign.chronicle,
        reports=(),
    )
    kept = [report for battle, report in reports.items() if battle in applied]
    return b"".join(json_pieces(dict(archive) | {"reports": kept}))


def _saved(
    battle: OpenBattle, reports: Mapping[str, bytes], under_way: Mapping[str, Progress]
) -> SavedBattle:
    saved = SavedBattle(**vars(battle.terms), moves=battle.moves)
    if battle.ending:
        play_state = orjson.loads(encode(battle.ending))
        ending = Ending(
            situation=play_state,
            seed=battle.seed,
            report=Report.model_validate_json(reports[battle.id]),
            services=battle.services,
        )
        return saved.model_copy(update={"ending": ending})
    if battle.id in under_way:
        live, journal = under_way[battle.id]
        scenario = Scenario.parse(queries.export(live))
        return saved.model_copy(update={"scenario": scenario, "moves": saved_moves(journal)})
    return saved
