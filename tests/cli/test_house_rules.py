"""House rules from the command line, which goes through the Python client."""

import json

import pytest


@pytest.fixture
def hosting(run, shared_process):
    return lambda *words, **how: run(*words, "--server", shared_process.host_link, **how)


def gm_of(created):
    return json.loads(created)["links"]["gm"]


def test_a_table_is_changed_shown_and_reset(run, hosting):
    gm = gm_of(hosting("new", "border-war", "--json"))
    assert "tables" not in run("configure", gm)
    bands = "tables.bonus.bands=[{up_to: 2, bonus: 3}]"
    shown = run("configure", gm, "tables.checks.dc=14", "morale_dc=9", "pace=auto", bands)
    assert "tables.checks.dc=14\n  the book has 12\n" in shown
    assert "morale_dc=9\n  the book has 15\n" in shown
    tables = json.loads(run("configure", gm, "--tables", "--json"))["tables"]
    assert (tables["checks"]["dc"], tables["checks"]["count"]) == (14, 3)
    assert '"tables.checks.count" should be odd' in run(
        "configure", gm, "tables.checks.count=4", status=1
    )
    assert "tables.checks.dc" not in run("configure", gm, "tables.checks.dc=")

    book = run("configure", gm, "--by-the-book", "--tables")
    assert "the book has" not in book
    assert {"pace=auto", "tables.checks.dc=12"} <= set(book.splitlines())
    assert run("configure", gm, *book.splitlines(), "--tables") == book


def test_a_set_goes_from_a_campaign_to_a_file_and_on(run, hosting, tmp_path):
    gm = gm_of(hosting("campaign", "new", "tiny-d10", "--json"))
    run("campaign", "configure", gm, "healing_die=10", "battle.pace=auto")
    options = json.loads(run("campaign", "configure", gm, "--tables", "--json"))
    assert options["healing_die"] == 10
    assert options["battle"]["tables"]
    hosting("house-rules", "save", gm, "Slow healing")
    assert "already" in hosting("house-rules", "save", gm, "slow-healing", status=1)
    file = tmp_path / "slow.json"
    hosting("house-rules", "export", "slow healing", file)
    assert json.loads(file.read_text()) == {
        "name": "Slow healing",
        "ruleset": "tiny-d10",
        "battle_options": {},
        "campaign_options": {"healing_die": 10},
    }
    hosting("house-rules", "delete", "Slow healing")
    assert "No sets yet" in hosting("house-rules", "list")
    hosting("house-rules", "save", file, "Borrowed")
    assert "Borrowed" in run("house-rules", "list", gm)

    other = gm_of(hosting("campaign", "new", "tiny-d10", "--house-rules", "Borrowed", "--json"))
    assert "healing_die=10\n  the book has" in run("campaign", "configure", other)
    assert "the book has" not in run("campaign", "configure", other, "--by-the-book")
    assert "healing_die=10" in run("campaign", "configure", other, "--house-rules", file)
    assert "are for Tiny d10" in hosting("new", "border-war", "--house-rules", file, status=1)
    assert 'did you mean "Borrowed"' in hosting(
        "new", "border-war", "--house-rules", "Borowed", status=1
    )
