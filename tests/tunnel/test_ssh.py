"""localhost.run's own options, in a real ssh, to an sshd that the test starts for it on a pipe."""

import os
import shutil
import socket
import subprocess
from dataclasses import replace
from getpass import getuser

from tests.support.programs import missing
from tests.support.scenarios import example
from tests.tunnel.support import shuts
from warcouncil import AsyncBattle, AsyncHost
from warcouncil_server.tunnel.services import SERVICES

FOLDERS = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])


async def test_a_player_joins_through_ssh(server, tmp_path, monkeypatch):
    ssh, sshd, keygen = (shutil.which(each, path=FOLDERS) for each in ("ssh", "sshd", "ssh-keygen"))
    if not (ssh and sshd and keygen):
        missing("OpenSSH's server is not installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    key, config = tmp_path / "key", tmp_path / "sshd_config"
    subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)  # noqa: ASYNC221
    config.write_text(
        f"HostKey {key}\nAuthorizedKeysFile {key}.pub\nStrictModes no\nPermitUserRC no\n"
        f"ForceCommand echo tunneled with tls termination, http://127.0.0.1:{port}; exec cat\n"
    )
    service = SERVICES["localhost.run"]
    *options, forward, _ = service.command[1:]
    command = [
        *(ssh, "-F", "none", "-i", str(key), "-o", f"ProxyCommand={sshd} -i -e -f {config}"),
        *("-o", "IdentitiesOnly=yes", "-o", f"UserKnownHostsFile={tmp_path / 'known'}", *options),
        *(forward.replace("80:", f"127.0.0.1:{port}:"), f"{getuser()}@127.0.0.1"),
    ]
    monkeypatch.setitem(SERVICES, service.id, replace(service, command=command))
    async with AsyncHost(server.host_link) as host:
        address = await host.start_tunnel(service.id, patience=30)
        link = (await host.create(example("border-war"))).links["a"]
        assert link.startswith(f"http://127.0.0.1:{port}/")
        async with AsyncBattle(link) as player:
            assert player.view.seat == "a"
    await server.stop()
    assert await shuts(address)
