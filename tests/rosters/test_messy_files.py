"""A file as people save it gives the same force as a clean one."""

import io
import re
import unicodedata
from zipfile import ZipFile

import pytest

from tests.rosters.samples import read, refusal, workbook

CLEAN = (
    "Unit,Level,How many,Morale,Percent remaining\nÉclaireurs,4,2,2,62.5\nDuke’s guard,3,1,-1,100\n"
)
SEMICOLONS = CLEAN.replace(",", ";").replace("62.5", "62,5")
HEADER, SCOUTS, GUARD = CLEAN.splitlines()
ROWS = [HEADER.split(","), ["Éclaireurs", 4, 2, 2, 62.5], ["Duke’s guard", 3, 1, -1, 100]]
UNITS = [
    {"name": "Éclaireurs", "level": 4, "count": 2, "morale": 2, "remaining": 62.5},
    {"name": "Duke’s guard", "level": 3, "count": 1, "morale": -1, "remaining": 100},
]
FORCE = {
    "name": "Imported force",
    "units": [unit | {"individual": False} for unit in UNITS],
    "modifiers": [],
    "characters": [],
    "items": [],
}


def lines(*rows):
    return "\n".join(rows)


def as_percent(sheet):
    for cell in sheet["E"][1:]:
        cell.value, cell.number_format = cell.value / 100, "0.0%"


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "a sep line": "sep=;\r\n" + SEMICOLONS,
    "an unusual sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "tabs": CLEAN.replace(",", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    **{
        name: CLEAN.encode(name) for name in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    },
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "capitals": lines(HEADER.upper(), SCOUTS, GUARD),
    "aliases": lines("Unit Name, LV ,Qty.,morale_bonus,Remaining (%)", SCOUTS, GUARD),
    "a title": lines("Greyhold; its levy, in spring", "", CLEAN),
    "a title that is a heading": lines("Units,,,,", CLEAN),
    "blank rows": lines(HEADER, ",,,,", SCOUTS, "  ", GUARD, ",,,,"),
    "a total": lines(CLEAN, "TOTAL,7,3,1,162.5"),
    "a total of counts": lines(CLEAN, "Grand total:,,3,,"),
    "a total of strength": lines(CLEAN, "Total number of levels,11,,,"),
    "a total as formulas": lines(CLEAN, "Total (2 units),=SUM(B2:B3),=SUM(C2:C3)"),
    "a second column of names": lines(f"Unit type,{HEADER}", f"Foot,{SCOUTS}", f"Foot,{GUARD}"),
    "repeated headings": lines(HEADER, SCOUTS, HEADER, GUARD),
    "extra columns": lines(f"#,{HEADER},Notes", f'1,{SCOUTS},"a,\nb"', f"2,{GUARD},", "Total,,7,3"),
    "words in cells": lines(
        HEADER, "Éclaireurs,LV 4,x2,+2,62.5 %", "Duke’s guard,Lv.3,1.0,−1,100%"
    ),
    "a Markdown table": "```md\n|"
    + "|\n|".join([HEADER, "---,:---:,---,---,---", SCOUTS, GUARD]).replace(",", " | ")
    + "|\n```",
    "a workbook": workbook(Army=ROWS),
    "a workbook with notes first": workbook(Notes=[["Name"], ["Ask Tam"]], Army=[["Levy"], *ROWS]),
    "percent cells": workbook(as_percent, Army=ROWS),
    "a total of formulas": workbook(Army=[*ROWS, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]),
}


@pytest.mark.parametrize("source", SAME.values(), ids=SAME)
def test_it_is_the_same_force(source):
    assert read(source).force == FORCE


def test_all_that_is_passed_over_gets_a_notice():
    text = lines("Our army", f"{HEADER},Cost", f"{SCOUTS},5", f"{GUARD},6", ",,,,,gp", "Total,,3")
    assert read(text.encode("cp1252")).notices == [
        "Read as Windows-1252. If a name looks wrong, save the file as UTF-8.",
        'Skipped row 1, above the headings: "Our army".',
        'Ignored column F ("Cost").',
        'Skipped row 5, in no known column: "gp".',
        'Skipped row 6, a total: "Total, 3".',
    ]


@pytest.mark.parametrize(
    ("ruleset", "text", "last"),
    [
        ("shadowdark", "Unit,LV,Qty\nOrcs,2,3\nElves,3,4\nTotal War Ogres,5,7", "Total War Ogres"),
        ("shadowdark", "Unit,LV,Qty\nOrcs,2,3\nElves,3,4\nTotals,6,1", "Totals"),
        ("shadowdark", "Unit,LV,Qty\nOrcs,2,1\nTotals,4,1", "Totals"),
        ("shadowdark", "Unit,LV,Qty\nOrcs,2,3\nElves,3,1\nTotals,5,1", "Totals"),
        ("shadowdark", "Unit,LV\nTotals,4", "Totals"),
        ("bcr", "Unit,Qty\nOrcs,5\nTotals,2", "Totals"),
        ("bcr", "Unit,Qty\nOrcs,5\n'Total,5", "Total"),
        ("bcr", "Unit,Qty\nA,1\nB,2\nSubtotal,3\nC,2\nD,2\nSubtotal,4\nTotal,7", "D"),
        ("bcr", "Unit,Qty\nA,1\nB,2\nSubtotal,3\nC,9\nSubtotal,9", "C"),
        ("shadowdark", "Unit,LV,Qty\nOrcs,2,3\nTotals,6,1\nTotal,8,4", "Totals"),
        ("bcr", "Unit,Qty\nTotal,3\nA,1\nB,2", "B"),
    ],
)
def test_a_unit_is_told_from_a_total(ruleset, text, last):
    names = [unit["name"] for unit in read(text, ruleset).force["units"]]
    assert names[-1] == last
    assert not {"Total", "Subtotal"} & set(names[:-1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Unit,LV\nOrcs,3-4", 'Row 2, column B (Level), "3-4": should be a whole number.'),
        ("Unit,LV\n\nOrcs,HP 4", 'Row 3, column B (Level), "HP 4": should be a whole number.'),
        ("Unit,LV\nOrcs,2\nCavalry", "Row 3, column B (Level): is required."),
        ("Unit,LV\n,2", "Row 2, column A (Unit): is required."),
        ("Unit,LV,Qty\nOrcs,2,0", 'Row 2, column C (How many), "0": should be at least 1.'),
        ("Unit,LV,Qty\nOrcs,2,n/a", "Row 2, column C (How many)"),
        ("Unit,LV,Qty\nOrcs,2,1.000", 'Row 2, column C (How many): "1.000" could be thousands'),
        ("Unit,LV,Solo\nOrcs,2,maybe", 'Row 2, column C (Individual): "maybe" should be yes or no'),
        ("Unit,LV\n#REF!,2", "Row 2, column A (Unit): holds the spreadsheet error #REF!."),
        ("Unit,LV,Level\nOrcs,2,3", 'Row 1, column C: "Level" and "LV" in column B both mean'),
        ("Unit,Qty\nOrcs,2", 'Row 1: the headings "Unit, Qty" lack Level.'),
        ("Unit,LV,%\nOrcs,2,62,5", 'Row 2, column D: "5" is beyond the last heading.'),
        ('Unit,LV,Notes\nOrcs,2,"big\nElves,3,', "Row 2: a cell starts with a quotation mark"),
        ("Unit,LV,Qty\nA,2,3\nB,3,4\nTotal,17,7", 'Row 4, column A: "Total" could be a unit'),
        ("Force,A\nForce,B\nUnit,LV\nOrcs,2", "Row 2, column B: Name of the force is given twice."),
        ("Orcs,4,2\nElves,3,1", "Found no row of headings, such as: Unit, Level, How many"),
        ("Einheit;Stufe\nOrks;4", "Found no row of headings"),
        ("Unit,LV\n" + "Orcs,2\n" * 201, "Units: should list at most 200."),
        ("Unit,LV\nOr\x1b[2Jcs,2", 'Row 2, column A (Unit), "Or?[2Jcs": should be one line'),
        ("CHA,2\nUnit,LV\nOrcs,2", 'A row "Commander" above the headings: is required.'),
        ("", "The sheet is empty."),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_unclear_is_refused_with_its_place(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    "text", ['Unit,Qty\nA,"1,000"', "Unit;Qty\nA;1.000", "Unit\tQty\nA\t1 000"]
)
def test_thousands_follow_the_separator(text):
    assert read(text, "bcr").force["units"][0]["count"] == 1000


def test_a_formula_without_a_result_is_not_an_empty_cell():
    data = workbook(Army=[["Unit", "Qty"], ["Orcs", "=2*3"]])
    assert refusal(data, "bcr").startswith("Row 2, column B (How many): the formula has no saved")


def test_a_formula_gives_its_saved_result():
    saved = io.BytesIO()
    with (
        ZipFile(io.BytesIO(workbook(Army=[["Unit", "Qty"], ["Orcs", "=2*3"]]))) as old,
        ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>6</v>", old.read(name)))
    assert read(saved.getvalue(), "bcr").force["units"] == [{"name": "Orcs", "count": 6}]


def test_a_second_sheet_of_units_is_named_and_can_be_chosen():
    data = workbook(Allies=ROWS, Foes=[["Unit", "LV"], ["Orcs", 4]])
    first = read(data)
    assert first.sheets == ["Allies", "Foes"]
    assert first.notices == ['Read the sheet "Allies", and not "Foes", which also lists units.']
    assert read(data, sheet="foes").force["units"][0]["name"] == "Orcs"
    assert 'did you mean "Foes"' in refusal(data, sheet="Foe")


def test_a_list_needs_no_headings_if_its_order_is_plain():
    roster = read("Pikes\t3\nKnights", "bcr", name="Host")
    units = [{"name": "Pikes", "count": 3}, {"name": "Knights", "count": 1}]
    assert roster.force == {"name": "Host", "units": units}
    assert roster.notices == [
        "Found no headings, so each row is read as Unit and How many.",
        "How many is empty in row 2, so it is 1.",
    ]


def test_an_encoding_that_is_guessed_gets_a_notice():
    assert read(CLEAN.encode("utf-16-be")).notices[0].startswith("Read as utf-16-be.")


def test_a_list_ends_at_a_gap():
    roster = read(lines("Items,Ram,Banner,,ask Tam", CLEAN))
    assert (roster.force["items"], roster.stated) == (["Ram", "Banner"], ["items", "units"])
    assert roster.notices == ["Ignored row 1 from column E on."]


def test_another_table_may_have_notes_beside_it():
    force = read(lines(CLEAN, "Modifiers,ask the GM", "Reason,Bonus,Notes", "Hill,+2,steep")).force
    assert force == FORCE | {"modifiers": [{"reason": "Hill", "value": 2, "hidden": False}]}


@pytest.mark.parametrize("note", ["(both hurt)", "Note: hurt", "Both are away.", "And Bob?"])
def test_a_note_ends_a_list_unless_it_has_an_apostrophe(note):
    roster = read(f"Characters,Ysolde of the Marsh,Tam Jr.,{note}\n{CLEAN}")
    assert roster.force["characters"] == ["Ysolde of the Marsh", "Tam Jr."]
    assert roster.notices[0].startswith(f'Row 1, column D: "{note}" was taken for a note.')
    roster = read(f"Characters,Tam,'{note}\n{CLEAN}")
    assert (roster.force["characters"], roster.notices) == (["Tam", note], [])


@pytest.mark.parametrize("note", ["ask Bob", "Hurt: both"])
def test_what_may_be_a_note_at_the_end_of_a_list_gets_a_notice(note):
    roster = read(f"Characters,Ysolde of the Marsh,Tam Jr.,{note}\n{CLEAN}")
    assert roster.force["characters"] == ["Ysolde of the Marsh", "Tam Jr.", note]
    [notice] = roster.notices
    assert notice.startswith(f'Row 1, column D: "{note}" was read as one of the Characters.')
