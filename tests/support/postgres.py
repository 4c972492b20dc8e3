"""A throwaway PostgreSQL cluster on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.support.programs import missing

PASSWORD = "hunter2-swordfish"


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if found is None:
        missing("PostgreSQL is not installed.")
    return Path(found).resolve().parent


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="warcouncil-postgres-"))
        self._names = (f"test{number}" for number in count())
        self._user = "nobody" if os.name == "posix" and os.getuid() == 0 else None  # never root
        self.port = _free_port()
        self.sockets = self._folder

    def url(self, name):
        return f"postgresql://council:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = next(self._names)
        self.sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def sql(self, url, statement):
        return self._run("psql", "-XAtq", "--command", statement, url).strip()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.sockets}"
        options += " -c fsync=off -c shared_buffers=16MB"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    @contextmanager
    def pgbouncer(self, url, setting=""):
        """In session mode, in front of the database at `url`. Gives the URL to reach it by."""
        program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
        port = _free_port()
        (self._folder / "users").write_text(f'"council" "{PASSWORD}"')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = session\nauth_type = scram-sha-256\nauth_file = users\n{setting}\n"
        )
        command = [program or missing("PgBouncer is not installed."), "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self._folder, user=self._user) as pooler:
            try:
                while not _listens(port):
                    assert pooler.poll() is None
                    time.sleep(0.02)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def crash(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run(
            *("initdb", "data", "--no-sync", "--no-locale", "--encoding=UTF8"),
            *("--username=council", "--pwfile=password", "--auth=scram-sha-256"),
        )
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)
