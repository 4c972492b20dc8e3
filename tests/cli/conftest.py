import io
import sys

import pytest

from tests.support.process import ServerProcess
from warcouncil_server.cli import main


@pytest.fixture(scope="module")
def shared_process(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as started:
        yield started


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command in this process, which is quicker. Returns its output, or its error."""

    def run(*arguments, typed="", status=0):
        monkeypatch.setattr(sys, "argv", ["warcouncil", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert (ended.value.code or 0) == status, out + err
        return err if status else out

    return run
