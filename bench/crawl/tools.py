"""Runs Cairn and its peers, each as a whole process, and checks that each saw the whole database."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import postgres
import warehouse

PEERS = Path(__file__).resolve().parent / "peers"
ROOT = PEERS.parents[2]
BUILD = ROOT / ".build" / "bench-crawl"
CAIRN = ROOT / "bin" / "cairn"
PYTHON_PACKAGES = ["python=3.12", "sqlalchemy=2.1.4", "psycopg2=2.9.11"]
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
CLASS_PATH = f"{BUILD}/jars/*{os.pathsep}{BUILD}/classes"


def fetch_peers():
    if not (BUILD / "classes" / "SchemaCrawlerRead.class").exists():
        subprocess.run(["mvn", "-B", "-q", "-f", PEERS, COPY_JARS, f"-DoutputDirectory={BUILD}/jars"], check=True)
        subprocess.run(["javac", "-cp", CLASS_PATH, "-d", BUILD / "classes", PEERS / "SchemaCrawlerRead.java"], check=True)
    if not (BUILD / "python" / "bin" / "python").exists():
        if not shutil.which("micromamba"):
            sys.exit("SQLAlchemy is fetched with micromamba. Install that, or pass --only cairn.")
        create = ["micromamba", "create", "-q", "-y", "-p", BUILD / "python", "--override-channels", "-c", "conda-forge"]
        subprocess.run(create + PYTHON_PACKAGES, check=True)


def timed(command, environment=None):
    """The seconds that a command took, and the JSON that it printed."""
    start = time.perf_counter()
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        sys.exit(f"{command[0]} ended with status {result.returncode}:\n{result.stdout}{result.stderr}")
    return seconds, json.loads(result.stdout)


def expect(what, actual, expected):
    if actual != expected:
        sys.exit(f"{what}: {actual}, but there should be {expected}.")


def run_peer(name, command, tables):
    seconds, seen = timed(command)
    for what, expected in {"tables": tables, "columns": tables * warehouse.COLUMNS, "keys": tables}.items():
        expect(f"{name} saw these {what}", seen[what], expected)
    return seconds, seen


def schemacrawler(server, database, tables):
    command = ["java", "-cp", CLASS_PATH, "SchemaCrawlerRead", server.jdbc_url(database), postgres.USER, postgres.PASSWORD]
    return {"SchemaCrawler": run_peer("SchemaCrawler", command, tables)[0]}


def sqlalchemy(mode, server, database, tables):
    address = server.address(database, "postgresql+psycopg2")
    command = [BUILD / "python" / "bin" / "python", PEERS / "sqlalchemy_read.py", mode, address]
    return run_peer("SQLAlchemy", command, tables)


def sqlalchemy_per_table(server, database, tables):
    return {"SQLAlchemy per table": sqlalchemy("per-table", server, database, tables)[0]}


def sqlalchemy_multi(server, database, tables):
    return {"SQLAlchemy get_multi, reading": sqlalchemy("multi", server, database, tables)[1]["readMillis"] / 1000}


def cairn(server, database, tables):
    """Crawls twice into a new home, in a 512 MB heap."""
    with tempfile.TemporaryDirectory(prefix="cairn-bench-home") as home:
        environment = {**os.environ, "CAIRN_HOME": home, "JAVA_OPTS": "-Xmx512m " + os.environ.get("JAVA_OPTS", "")}
        environment.pop("CAIRN_STORE", None)
        command = [CAIRN, "crawl", server.address(database), "--json"]
        first_seconds, first = timed(command, environment)
        second_seconds, second = timed(command, environment)
        expect("Cairn added these tables", first["counts"]["added"], tables)
        expect("Cairn found these tables unchanged", second["counts"]["unchanged"], tables)
        with contextlib.closing(sqlite3.connect(Path(home, "catalog.db"))) as catalog:
            for table, expected in {"dataset_column": tables * warehouse.COLUMNS, "dataset_key": tables}.items():
                expect(f"Rows in Cairn's {table}", catalog.execute(f"select count(*) from {table}").fetchone()[0], expected)
    return {"Cairn": first_seconds, "Cairn unchanged": second_seconds, "Cairn, reading": first["readMillis"] / 1000}
