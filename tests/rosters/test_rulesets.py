"""What the rulesets' declarations add."""

import pytest

from tests.rosters.samples import read, refusal
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.scenario import Force
from warcouncil_server.rosters import export_roster

ARMIES = """Unit,Qty,HP,AC,Atk,Dmg,Fort,Will save,Speed,Leader
Pikes,80,16 hp,17,+4,1D8 + 1,+4,-1,20 ft.,—
"""


def test_a_list_of_soldiers_is_a_force_of_that_size():
    roster = read(
        "Name,Rank,PC\nOda,CAMPAIGNER,\nBram,Rank 2,x\nIlse,Soldier,PC\nTotals,veteran,PC",
        "tiny-d10",
    )
    soldiers = [(each["name"], each["rank"], each["pc"]) for each in roster.force["named"]]
    assert soldiers == [
        ("Oda", 4, False),
        ("Bram", 2, True),
        ("Ilse", 2, True),
        ("Totals", 3, True),
    ]
    assert roster.force["size"] == 4
    assert roster.notices[-1].startswith("Size is 4, the number listed.")


def test_a_party_sheet_keeps_its_other_columns_apart():
    text = "Name,Level,Rank,Unit,PC\nA,9,1,Van,PC\nB,8,2,Van,NPC\nC,7,3,Rear,PC\nTotal,,,,2"
    named = read(text, "tiny-d10").force["named"]
    assert [(each["rank"], each["pc"]) for each in named] == [(1, True), (2, False), (3, True)]
    assert "could be a unit" in refusal("Name,Rank\nA,1\nB,2\nC,4\nTotal,3", "tiny-d10")


def test_a_size_above_the_list_counts_the_unnamed():
    force = read("Name,Watch\nSize:,28\nName,Rank\nOda,4", "tiny-d10").force
    assert (force["name"], force["size"], len(force["named"])) == ("Watch", 28, 1)


def test_bare_names_and_ranks_are_soldiers():
    force = read("Bram,Soldier\nOda,Veteran", "tiny-d10").force
    assert [(each["name"], each["rank"]) for each in force["named"]] == [("Bram", 2), ("Oda", 3)]


def test_a_row_with_a_quantity_is_the_unnamed():
    text = "Name,Rank,Qty\nOda,Campaigner,1\nSpears,Soldier,20\nBows,2,7\nTotal,,28"
    force = read(text, "tiny-d10").force
    assert (force["size"], force["unnamed_rank"], len(force["named"])) == (28, 2, 1)
    assert refusal(text.replace("Bows,2", "Bows,3"), "tiny-d10").startswith("Row 4, column B")
    assert refusal("Size,30\n" + text, "tiny-d10") == (
        'Row 1, column B (Size), "30": the rows below add up to 28.'
    )


def test_a_fault_across_rows_names_the_cell():
    assert refusal("Name,Rank\nOda,1\noda,2", "tiny-d10") == (
        'Row 3, column A (Name), "oda": is already the name of another soldier.'
    )
    assert 'did you mean "Veteran"?' in refusal("Name,Rank\nOda,Vetran", "tiny-d10")


def test_a_stat_block_reads_as_it_is_printed():
    [army] = read(ARMIES, "skirmish").force["armies"]
    assert (army["size"], army["hp"], army["attack"], army["speed"]) == (80, 16, 4, 20)
    assert (army["damage"], army["saves"]) == ("1d8+1", {"fort": 4, "ref": 0, "will": -1})
    assert "commander" not in army


def test_a_condition_names_its_army():
    text = ARMIES + "\nArmy,Condition,Soldiers\npikes,Shaken,30"
    [army] = read(text, "skirmish").force["armies"]
    assert army["conditions"] == [{"name": "shaken", "soldiers": 30}]
    assert refusal(text.replace("pikes", "Pike"), "skirmish").startswith("Row 5, column A (Army)")
    assert refusal(text.replace("30", "81"), "skirmish").startswith("Row 5, column C (Soldiers)")


def test_a_ruleset_whose_forces_list_nothing_says_that_it_has_no_spreadsheets():
    with pytest.raises(Refusal, match="no spreadsheets"):
        export_roster(Force, None, "csv")
