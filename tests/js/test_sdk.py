"""The JavaScript SDK's own tests, against a real server, and the package that npm would ship."""

import json
import re

import jsonpatch
import pytest

from tests.support.node import PACKAGE, node
from tests.support.scenarios import ROOT
from warcouncil._replica import Replica
from warcouncil_protocol.view import View

VECTORS = json.loads((ROOT / "tests/fixtures/patches.json").read_text())


def test_the_sdk_in_node(process):
    files = sorted(PACKAGE.glob("test/*.test.js"))
    report = node("--test", "--test-reporter=tap", *files, HOST_LINK=process.host_link)
    assert int(re.search(r"# pass (\d+)", report)[1]) > len(VECTORS)


def test_the_packed_sdk_runs_and_is_typed(tmp_path):
    node("pack", "--pack-destination", tmp_path, program="npm")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    node("install", "--offline", "--no-audit", *tmp_path.glob("*.tgz"), program="npm", cwd=tmp_path)
    (tmp_path / "use.js").write_text("""
        import { join, parseLink } from "warcouncil";
        console.log(parseLink("http://127.0.0.1/battle#token").secret);
        /** @type {import("warcouncil/protocol").View | null} */
        const view = join("").view;
        // @ts-expect-error: if this passed, the types would have fallen back to `any`
        join("").view?.nonsense;
    """)
    assert node("use.js", cwd=tmp_path) == "token\n"
    flags = "--allowJs", "--checkJs", "--strict", "--noEmit", "--module", "nodenext"
    node(PACKAGE / "node_modules/typescript/bin/tsc", *flags, "use.js", cwd=tmp_path)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_python_client_patches_as_the_sdk_does(vector):
    replica = Replica(View)
    replica.receive({"type": "snapshot", "seq": 0, "view": vector["before"]})
    diff = {"type": "diff", "seq": 1, "patch": vector["patch"]}
    if "after" in vector:
        replica.receive(diff)
        assert replica._document == vector["after"]
    else:
        with pytest.raises((jsonpatch.JsonPatchException, jsonpatch.JsonPointerException)):
            replica.receive(diff)
