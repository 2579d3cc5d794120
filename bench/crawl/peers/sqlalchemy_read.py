"""sqlalchemy_read.py per-table|multi URL: reflects the facts that Cairn reads of a table, and prints what it saw."""

import json
import sys
import time

import sqlalchemy

FACTS = ["columns", "pk_constraint", "foreign_keys", "unique_constraints", "table_comment"]


def per_table(inspector, schema, fact):
    read = getattr(inspector, f"get_{fact}")
    return [read(table, schema) for table in inspector.get_table_names(schema)]


def multi(inspector, schema, fact):
    return list(getattr(inspector, f"get_multi_{fact}")(schema).values())


def main(mode, url):
    read = {"per-table": per_table, "multi": multi}[mode]
    seen = {"tables": 0, "columns": 0, "keys": 0}
    with sqlalchemy.create_engine(url).connect() as connection:
        start = time.perf_counter()
        inspector = sqlalchemy.inspect(connection)
        for schema in inspector.get_schema_names():
            if schema != "information_schema":
                facts = {fact: read(inspector, schema, fact) for fact in FACTS}
                seen["tables"] += len(facts["columns"])
                seen["columns"] += sum(map(len, facts["columns"]))
                seen["keys"] += sum(bool(key["constrained_columns"]) for key in facts["pk_constraint"])
        seen["readMillis"] = (time.perf_counter() - start) * 1000
    print(json.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
