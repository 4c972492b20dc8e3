"""Sheets in other people's words and layouts: read right with a notice, or refused with a place."""

import json

import pytest
from openpyxl.styles import Font

from tests.rosters.samples import full_force, refusal, workbook
from tests.rosters.test_files import FILES
from tests.support.scenarios import EXAMPLES, as_yaml
from warcouncil_server.recruits import Wishes, import_force
from warcouncil_server.rosters.layout import layout_of
from warcouncil_server.rules.registry import RULESETS

SD, BCR, TINY, SK = "shadowdark", "bcr", "tiny-d10", "skirmish"
UC, WM = "ultimate-campaign", "war-machine"
PIKES = {"Army": "Pikes", "Size": 40, "HP": 6, "AC": 15, "Attack": 2, "Damage": "1d8"}
TWO = [("Pikes", 4), ("Bows", 3)]
FOUR = [*TWO, ("Lancers", 2), ("Scouts", 5)]


def imported(ruleset, source, **wishes):
    if isinstance(source, str):
        source = source.replace(" // ", "\n")
    return import_force(RULESETS[ruleset], source, Wishes(**wishes))


def units(ruleset, roster):
    return roster.force[layout_of(RULESETS[ruleset].force_model).roster.field]


def counts(ruleset, roster):
    field = {SK: "size", WM: "troops", UC: "size", TINY: "rank"}.get(ruleset, "count")
    return [(unit["name"], unit[field]) for unit in units(ruleset, roster)]


def pikes(heading, cell, without=""):
    cells = {name: each for name, each in PIKES.items() if name != without} | {heading: cell}
    return "\n".join("\t".join(map(str, row)) for row in (cells, cells.values()))


@pytest.mark.parametrize(
    ("heading", "cell", "without", "field", "meant"),
    [
        ("Dex", "15", "", "dex", 2),
        ("DEX score", "5", "", "dex", -3),
        ("Dexterity", "14 (+2)", "", "dex", 2),
        ("Dex mod", "16", "", "dex", 3),
        ("Con", "3", "", "con", 16),
        ("Con mod", "-1", "", "con", 8),
        ("Constitution (bonus)", "+0", "", "con", 10),
        ("Con", "13 (+1)", "", "con", 13),
        ("AC", "17, touch 12, flat-footed 15", "", "ac", 17),
        ("AC", "5 [14]", "", "ac", 14),
        ("AC (descending)", "4", "AC", "ac", 15),
        ("AC", "16*", "", "ac", 16),
        ("HP", "4d8+4 (22)", "", "hp", 22),
        ("Total HP", "280", "HP", "hp", 7),
        ("HP [whole army]", "1,200", "HP", "hp", 30),
        ("Army HP", "400", "HP", "hp", 10),
        ("HP (total)", "240", "", "hp", 6),
        ("HP (per soldier in the army)", "9", "HP", "hp", 9),
        ("Max HP", "9", "HP", "hp", 9),
        ("Attack", "+4 melee", "", "attack", 4),
        ("Attack", "longsword +6/+1 (1d8)", "", "attack", 6),
        ("Damage", "2–8", "", "damage", "2d4"),
        ("Damage", "1 to 6", "", "damage", "1d6"),
        ("Damage", "1-6+1", "", "damage", "1d6+1"),
        ("Damage", "2-7 (spear)", "", "damage", "1d6+1"),
        ("Damage", "7 (2d4 + 2) slashing", "", "damage", "2d4+2"),
        ("Damage", "1d8+3/19-20", "", "damage", "1d8+3"),
        ("Damage", "d6 (3)", "", "damage", "d6"),
        ("HD", "½", "", "hit_dice", 1),
        ("Hit Dice", "0.5", "", "hit_dice", 1),
        ("HD", "1-1", "", "hit_dice", 1),
        ("HD", "4+1*", "", "hit_dice", 4),
        ("HD", "3d8+3", "", "hit_dice", 3),
        ("Speed", "0 ft., fly 60 ft.", "", "speed", 60),
        ("Speed (m)", "6", "", "speed", 20),
        ("Move", "5 squares", "", "speed", 25),
        ("No. of attacks", "2", "", "attacks", 2),
        ("Immune to fear", "yes", "", "fear_immune", 40),
        ("Hidden", "yes (in the ditch)", "", "hidden", True),
    ],
)
def test_a_figure_is_converted_with_a_notice(heading, cell, without, field, meant):
    roster = imported(SK, pikes(heading, cell, without))
    assert units(SK, roster)[0][field] == meant
    assert roster.notices


@pytest.mark.parametrize(
    ("heading", "cell", "field", "meant"),
    [("Dex", "3", "dex", 3), ("Dex", "+8", "dex", 8), ("Con", "14", "con", 14)],
)
def test_a_figure_that_is_plain_is_left_alone(heading, cell, field, meant):
    roster = imported(SK, pikes(heading, cell))
    assert (units(SK, roster)[0][field], roster.notices) == (meant, [])


@pytest.mark.parametrize(
    ("ruleset", "text", "field", "meant"),
    [
        (SD, "Unit;LV;% remaining // A;2;0,5 // B;3;1", "remaining", [50, 100]),
        (SD, "Unit,LV,Remaining // A,2,7.5e-01 // B,3,1", "remaining", [75, 100]),
        (SD, "Unit,LV,Remaining // A,2,3 of 4 // B,3,80%", "remaining", [75, 80]),
        (SD, "Unit,LV,Remaining (of 20) // A,2,5 // B,3,20", "remaining", [25, 100]),
        (SD, "Unit,LV,Qty,Remaining // A,2,4,3", "remaining", [3]),
        (SD, "Unit,Qty,Level (total) // A,3,6", "level", [2]),
        (WM, "Army,Troops,Mounted (%) // A,200,25", "mounted", [50]),
        (WM, "Army,Troops,Archers // A,200,50% // B,80,all", "missiles", [100, 80]),
        (WM, "Army,Troops,Troop level // A,200,1/2 // B,80,2+1", "troop_level", [0.5, 2]),
        (WM, "Army,Troops,AC // A,200,5 [14]", "ac", [5]),
        (UC, "Army,Size,CR,HD // A,Large (200),1/2 (200 XP),d8", "cr", ["1/2"]),
    ],
)
def test_so_it_is_in_other_rulesets(ruleset, text, field, meant):
    roster = imported(ruleset, text)
    assert [unit[field] for unit in units(ruleset, roster)] == meant
    assert roster.notices


def test_a_commanders_score_is_a_modifier():
    roster = imported(SD, "Commander,Ysolde // CHA,16 // Unit,LV // Orcs,2")
    assert roster.force["commander"]["cha"] == 3


def test_nothing_in_an_export_is_changed_on_a_guess():
    text = "Name of the force,A // Unit,Level,How many,Percent remaining // 1. Foot total,2,1,0.5"
    roster = imported(SD, text)
    assert [(x["name"], x["remaining"]) for x in units(SD, roster)] == [("1. Foot total", 0.5)]
    assert "shares of 1" in roster.notices[-1]


@pytest.mark.parametrize(
    ("ruleset", "text", "meant"),
    [
        # headings
        (SD, "Warband,Lvl,# // Pikes,2,4 // Bows,2,3", TWO),
        (SD, "Name,Units,LV // Pikes,4,2 // Bows,3,2", TWO),
        (BCR, "Regiment;No. of units // Pikes;4 // Bows;3", TWO),
        (BCR, "Who,Qty // Pikes,4 // Bows,3", TWO),
        (BCR, ",Count // Pikes,4 // Bows,3", TWO),
        (BCR, "Unit,Name,Qty // Foot,Pikes,4 // Foot,Bows,3", TWO),
        (WM, "Name,Size,Men // Pikes,Medium,4 // Bows,Small,3", TWO),
        (WM, "Troops,Number // Pikes,4 // Bows,3", TWO),
        (UC, "Monster,Size,CR,HD // Orcs,Large,1,8", [("Orcs", "large")]),
        (TINY, "No.,Hero,Rank // 1,Oda,4 // 2,Bram,2", [("Oda", 4), ("Bram", 2)]),
        # running numbers
        (BCR, "#,Unit // 1,Pikes // 2,Bows", [("Pikes", 1), ("Bows", 1)]),
        (BCR, "Nr,Unit // 7.,A // 8.,B // 9.,C", [("A", 1), ("B", 1), ("C", 1)]),
        (BCR, "No.,Unit,Number // 1,Pikes,4 // 2,Bows,3", TWO),
        (BCR, "Number,Unit // 4,Pikes // 3,Bows", TWO),
        (BCR, "Qty,Unit // 1,Pikes // 2,Bows", [("Pikes", 1), ("Bows", 2)]),
        # names
        (SD, "Unit,LV // Pikes x4,2 // Bows (3),2", TWO),
        (SD, "Unit,LV,Qty // 4 × Pikes,2, // Bows (x3),2,3", TWO),
        (SD, "- 4 Pikes, 2 // - 3 Bows, 2", TWO),
        (BCR, "• Pikes: 4 // • **Bows** x3", TWO),
        (BCR, "# Our host // 1. Pikes ×4 // 2. Bows ×3", TWO),
        (
            BCR,
            "Unit,Qty // 300 Spartans,4 // 1st Legion,3",
            [("300 Spartans", 4), ("1st Legion", 3)],
        ),
        (BCR, "Unit // '300 Spartans", [("300 Spartans", 1)]),
        (WM, "Army,AC // 4 Pikes,5 // 3 Bows,7", TWO),
        (UC, "Army,CR,HD // 200x Orcs,1,8", [("Orcs", "large")]),
        (SK, "Army,HP,AC,Atk,Dmg // 4x Pikes,6,15,2,1d8", TWO[:1]),
        # captions, totals and notes
        (BCR, "Unit,Qty // NORTH, // Pikes,4 // Bows,3 // SOUTH, // Lancers,2 // Scouts,5", FOUR),
        (BCR, "Unit,Qty // Ours, // Pikes,4 // Bows,3 // Hired, // Lancers,2 // Scouts,5", FOUR),
        (BCR, "Unit,Qty // Pikes,4 // -- Rear --, // Bows,3", TWO),
        (BCR, "Unit,Qty // Pikes,4 // Cavalry, // Bows,3", [TWO[0], ("Cavalry", 1), TWO[1]]),
        (SD, "Unit,LV,Qty // Left wing // Pikes,2,4 // Right wing // Bows,2,3", TWO),
        (TINY, "Name,Rank // Officers: // Oda,4 // The rest: // Bo,1", [("Oda", 4), ("Bo", 1)]),
        (
            BCR,
            "Unit,Qty // Pikes,4 // Bows,3 // Total foot,7 // Lancers,2 // Scouts,5 // All,14",
            FOUR,
        ),
        (BCR, "Unit,Qty // Foot (total),7 // Pikes,4 // Bows,3", TWO),
        (WM, "Army,Troops // Pikes,4 // Bows,3 // Sub-total: foot,7 // ,7", TWO),
        (BCR, "Unit,Qty // Pikes,4,owed a month // Bows,3,,,2 // ,,,ask Tam", TWO),
        (BCR, "Unit,Qty // Pikes,4 // Bows,3 //  // * counted in spring", TWO),
        (BCR, "Unit,Qty // Pikes,4 // Bows,3 // Foot,7 // Lancers,2 // Scouts,5 // Horse,7", FOUR),
        (BCR, "Unit,Qty // Foot,7 // Pikes,4 // Bows,3 // Horse,7 // Lancers,2 // Scouts,5", FOUR),
        (BCR, "Unit,Qty // Pikes,4 // Bows,3 // Archers,7", [*TWO, ("Archers", 7)]),
        (BCR, "Unit,Qty // Archers, // Pikes,4 // Bows,3", [("Archers", 1), *TWO]),
        (BCR, "Unit,Qty // Foot (1 unit), // Pikes,4 // Horse (1 unit), // Bows,3", TWO),
        (BCR, "Unit // Archers // **A** // B", [("Archers", 1), ("A", 1), ("B", 1)]),
        (BCR, "Unit // Foot // A //  // Horse // B", [("A", 1), ("B", 1)]),
        (WM, "Army,Troops (thousands) // Pikes,1.5", [("Pikes", 1500)]),
        # Markdown
        (BCR, "Unit | Qty // -|- // *Pikes* | **4** // [[foes#bows\\|Bows]] | `3`", TWO),
        (BCR, "## Host // | **Unit** | Qty | // |:=|=:| // |Pikes|4| // |Bows|3| // Paid up", TWO),
        (BCR, "|Unit|Qty| // |--|--| // |Pikes|4| // |~~Old~~|9| // |<b>Bows</b>|3|", TWO),
        # on its side
        (BCR, "Unit,Pikes,Bows // Qty,4,3", TWO),
        (SD, "Our host // ;Pikes;Bows // LV;2;2 // Qty;4;3", TWO),
        (WM, "Army\tPikes\tBows // Troops\t4\t3 // AC\t5\t7", TWO),
        (TINY, "Name,Oda,Bram // Rank,4,2", [("Oda", 4), ("Bram", 2)]),
        (
            SK,
            "|Stat|Pikes|Bows| // |-|-|-| // |Size|4|3| // |AC|15 (mail)|12| // |HP|6|5| // "
            "|HD|1|1| // |Attack|2|2| // |Damage|1d8|1d6|",
            TWO,
        ),
        (SK, "Army\tPikes // Size\t4 // AC\t15 // HP\t6 // HD\t1 // Atk\t2 // Dmg\t1d8", TWO[:1]),
        # not stat blocks
        (SK, "Army,Size,AC,HP,HD,Atk,Dmg // Pikes,4,AC 15,HP 6,HD 1,+2,1d8", TWO[:1]),
        # documents
        (BCR, '[{"Unit": "Pikes", "qty": 4}, {"Unit": "Bows", "qty": 3}]', TWO),
        (BCR, '[[units]] // name = "Pikes" // count = 4', TWO[:1]),
        (BCR, '```json // {"units": [{"name": "Pikes", "count": 4}]} // ```', TWO[:1]),
        (BCR, "- name: Pikes //   count: 4", TWO[:1]),
    ],
)
def test_it_lists_what_was_meant(ruleset, text, meant):
    assert counts(ruleset, imported(ruleset, text)) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Side,Unit,Qty // Vale,Pikes,4 // Crag,Lancers,2 // "
        "vale,Bows,3 // Crag,Scouts,5 // ,Total,14",
        "Unit,Qty,Faction // Pikes,4,Vale // Bows,3, // Lancers,2,Crag // Scouts,5,",
        "Vale,,,Crag, // Unit,Qty,,Unit,Qty // Pikes,4,,Lancers,2 // Bows,3,,Scouts,5",
        "Vale // Unit,Qty // Pikes,4 // Bows,3 //  // Crag // Lancers,2 // Scouts,5",
        "Vale,Qty,Crag,Qty // Pikes,4,Lancers,2 // Bows,3,Scouts,5",
        "Vale // Unit,Qty // Pikes,4 // Bows,3 // Crag,,our foes // "
        "Count,Name,Notes // 2,Lancers, // 5,Scouts,",
        "Vale,Qty // Pikes,4 // Bows,3 //  // Crag,Qty // Lancers,2 // Scouts,5",
        "# Vale // |Unit|Qty| // |-|-| // |Pikes|4| // |Bows|3| //  // # Crag //  // "
        "|Unit|Qty| // |-|-| // |Lancers|2| // |Scouts|5|",
        "Unit,Pikes,Bows,Lancers,Scouts // Side,Vale,Vale,Crag,Crag // Qty,4,3,2,5",
    ],
)
def test_of_two_forces_the_first_is_read_and_the_other_offered(text):
    first = imported(BCR, text)
    assert (first.force["name"], counts(BCR, first)) == ("Vale", TWO)
    assert first.sheets == ["Vale", "Crag", "All together"]
    assert any('and not "Crag"' in notice for notice in first.notices)
    assert counts(BCR, imported(BCR, text, sheet="crag")) == FOUR[2:]
    assert sorted(counts(BCR, imported(BCR, text, sheet="All together"))) == sorted(FOUR)


def test_each_stacked_force_has_its_own_fields():
    text = "Force,A // Leader,Oda // Unit,LV // Orcs,2 // Force,B // Leader,Bo // Unit,LV // Imps,3"
    second = imported(SD, text, sheet="B")
    assert (second.force["commander"]["name"], counts(SD, second)) == ("Bo", [("Imps", 1)])
    assert second.sheets == ["B", "A"]


def test_captions_that_name_sides_part_them_and_kinds_of_troops_do_not():
    text = "Unit,Qty // Attackers // Pikes,4 // Bows,3 // Defenders // Lancers,2"
    assert counts(BCR, imported(BCR, text)) == TWO
    text = "Foot // Unit,Qty // Pikes,4 //  // Light horse // Unit,Qty // Bows,3"
    assert counts(BCR, imported(BCR, text)) == TWO


def test_forces_on_a_workbooks_sheet_are_offered_beside_its_other_sheets():
    both = [["Side", "Unit", "Qty"], ["Vale", "Pikes", 4], ["Crag", "Bows", 3]]
    data = workbook(War=both, Old=[["Unit", "Qty"], ["Imps", 1]])
    assert imported(BCR, data).sheets == ["War: Vale", "War: Crag", "War: All together", "Old"]
    assert counts(BCR, imported(BCR, data, sheet="War: Crag")) == TWO[1:]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_as_it_is_seen(suffix):
    """The xls and the ods are the xlsx as LibreOffice saves it."""
    roster = imported(SD, (FILES / f"as-seen.{suffix}").read_bytes())
    assert [(x["name"], x["level"], x["count"], x["remaining"]) for x in units(SD, roster)] == [
        ("Pikes", 2, 4, 62.5),
        ("Bows", 2, 3, 100),
        ("Lancers", 5, 6, 100),
    ]
    said = " ".join(roster.notices)
    for words in ['"Old", which is hidden', "row 6, which is hidden", "row 7, which is struck"]:
        assert words in said


def test_cells_merged_across_and_headings_in_two_tiers():
    def merge(sheet):
        for cells in [*(f"{each}1:{each}2" for each in "ABCDEF"), "G1:I1", "G3:I3"]:
            sheet.merge_cells(cells)
        sheet["G1"].font = Font(strike=True)

    rows = [[*PIKES, "Saves"], [None] * 6 + ["Fort", "Ref", "Will"], [*PIKES.values(), 2]]
    [army] = units(SK, imported(SK, workbook(merge, Army=rows)))
    assert army["saves"] == {"fort": 2, "ref": 2, "will": 2}


@pytest.mark.parametrize("write", [json.dumps, as_yaml])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_force_as_a_document_is_that_force(ruleset, write):
    force = full_force(ruleset).model_dump(mode="json", exclude_none=True)
    assert imported(ruleset, write(force).encode("utf-16")).force == force


def test_a_scenario_offers_its_two_forces():
    data = EXAMPLES["border-war"].read_bytes()
    assert imported(SD, data).sheets == ["Side a", "Side b"]
    assert "Hill giant" in dict(counts(SD, imported(SD, data, sheet="b")))


@pytest.mark.parametrize(
    ("ruleset", "text", "message"),
    [
        (SK, pikes("Damage", "1d6/1d6/2d8"), "Row 2, column F (Damage)"),
        (SK, pikes("Damage", "2 x 1d4"), "Row 2, column F (Damage)"),
        (SK, pikes("Damage", "6-Jan"), "has been made a date"),
        (SK, pikes("HP", "6 (240)"), "Row 2, column C (Hit points)"),
        (SK, pikes("Dex", "14") + "\nBows\t9\t6\t12\t2\t1d6\t1", "both scores and modifiers"),
        (SD, "Unit,LV,Qty\n3x Orcs,2,4", "has a count, but How many is"),
        (SD, "Unit,Orcs,Imps\nLV,2,big", 'Row 2, column C (Level), "big"'),
        (SD, "Unit,LV\nOrcs,2\nTrolls,\nImps,1", "Row 3, column B (Level): is required"),
        (WM, "No.,Army\n1,Pikes\n2,Bows", "seems to number the rows"),
        (BCR, '{"units": [{"name": "A"},]}', "Not valid JSON"),
    ],
)
def test_what_is_in_doubt_is_refused(ruleset, text, message):
    assert message in refusal(text, ruleset)
