"""A throwaway PostgreSQL on a free loopback port, and databases of many tables in it."""

import contextlib
import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

USER = "bench"
PASSWORD = "bench"
SCHEMAS = 10
COLUMNS = 20
TABLES_PER_TRANSACTION = 250
TYPES = ["integer", "varchar(80)", "numeric(12,2)", "timestamptz", "boolean", "date", "text", "bigint"]
WORDS = """account address balance batch campaign carrier channel contract customer delivery discount employee
           invoice ledger order payment product refund region shipment store supplier ticket""".split()
SUFFIXES = ["count", "name", "amount", "at", "flag", "date", "note", "id"]


def find_programs():
    on_path = os.environ["PATH"].split(os.pathsep)
    for folder in map(Path, on_path + sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)):
        if all((folder / program).exists() for program in ["initdb", "pg_ctl", "psql"]):
            return folder
    sys.exit("The benchmark needs PostgreSQL's initdb, pg_ctl and psql. On Debian: apt-get install postgresql")


def create_table(number):
    columns = ["id bigint primary key"]
    for place in range(1, COLUMNS):
        kind = place % len(TYPES)
        columns.append(f"{WORDS[(number + place) % len(WORDS)]}_{SUFFIXES[kind]} {TYPES[kind]}")
    name = f"{WORDS[number % len(WORDS)]}_{WORDS[number // len(WORDS) % len(WORDS)]}_{number}"
    return f"create table area_{number % SCHEMAS}.{name} ({', '.join(columns)});"


class Server:
    def __init__(self, folder):
        self.programs = find_programs()
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def address(self, database, scheme="postgresql"):
        return f"{scheme}://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def jdbc_url(self, database):
        return f"jdbc:postgresql://127.0.0.1:{self.port}/{database}"

    def create_database(self, tables):
        """Makes a database of so many tables, analysed as a live one would be, and returns its name."""
        name = f"tables_{tables}"
        self.execute("postgres", [f"create database {name};"])
        script = [f"create schema area_{number};" for number in range(SCHEMAS)]
        for first in range(0, tables, TABLES_PER_TRANSACTION):
            numbers = range(first, min(tables, first + TABLES_PER_TRANSACTION))
            script += ["begin;", *map(create_table, numbers), "commit;"]
        catalogs = "pg_class, pg_attribute, pg_type, pg_constraint, pg_index, pg_depend, pg_namespace"
        self.execute(name, [*script, f"vacuum analyze {catalogs};", "checkpoint;"])
        return name

    def execute(self, database, statements):
        command = [self.programs / "psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", self.address(database)]
        subprocess.run(command, input="\n".join(statements), text=True, check=True)

    def control(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        as_owner = ["runuser", "-u", "nobody", "--"] if os.geteuid() == 0 else []
        command = [*as_owner, self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)


@contextlib.contextmanager
def running():
    with tempfile.TemporaryDirectory(prefix="cairn-bench-postgres") as name:
        folder = Path(name)
        server = Server(folder)
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            shutil.chown(folder / "password", "nobody")
        server.control("initdb", "-U", USER, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N")
        settings = f"-p {server.port} -h 127.0.0.1 -k '' -c fsync=off -c autovacuum=off"
        server.control("pg_ctl", "-w", "-l", "server.log", "-o", settings, "start")
        try:
            yield server
        finally:
            server.control("pg_ctl", "-w", "-m", "immediate", "stop")
