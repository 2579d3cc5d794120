"""Databases of many tables, to be crawled."""

SCHEMAS = 10
COLUMNS = 20
TABLES_PER_TRANSACTION = 250
TYPES = ["integer", "varchar(80)", "numeric(12,2)", "timestamptz", "boolean", "date", "text", "bigint"]
WORDS = """account address balance batch campaign carrier channel contract customer delivery discount employee
           invoice ledger order payment product refund region shipment store supplier ticket""".split()
SUFFIXES = ["count", "name", "amount", "at", "flag", "date", "note", "id"]


def create_table(number):
    columns = ["id bigint primary key"]
    for place in range(1, COLUMNS):
        kind = place % len(TYPES)
        columns.append(f"{WORDS[(number + place) % len(WORDS)]}_{SUFFIXES[kind]} {TYPES[kind]}")
    name = f"{WORDS[number % len(WORDS)]}_{WORDS[number // len(WORDS) % len(WORDS)]}_{number}"
    return f"create table area_{number % SCHEMAS}.{name} ({', '.join(columns)});"


def create_database(server, tables):
    """Makes a database of so many tables, analysed as a live one would be, and returns its name."""
    name = f"tables_{tables}"
    server.execute("postgres", [f"create database {name};"])
    script = [f"create schema area_{number};" for number in range(SCHEMAS)]
    for first in range(0, tables, TABLES_PER_TRANSACTION):
        numbers = range(first, min(tables, first + TABLES_PER_TRANSACTION))
        script += ["begin;", *map(create_table, numbers), "commit;"]
    catalogs = "pg_class, pg_attribute, pg_type, pg_constraint, pg_index, pg_depend, pg_namespace"
    server.execute(name, [*script, f"vacuum analyze {catalogs};", "checkpoint;"])
    return name
