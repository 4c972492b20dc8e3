import pytest

from tests.support.process import ServerProcess, warcouncil_here


@pytest.fixture(scope="module")
def shared_process(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as started:
        yield started


@pytest.fixture
def run():
    """Returns the command's output, or its error."""

    def run(*arguments, typed="", status=0):
        ended, out, err = warcouncil_here(*arguments, typed=typed)
        assert ended == status, out + err
        return err if status else out

    return run
