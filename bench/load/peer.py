"""The peer, ADBC streaming a table into one Parquet file with pyarrow's defaults; and a check of Cairn's files against it."""

import sys
from pathlib import Path

import pyarrow.parquet as parquet


def write(address, file):
    import adbc_driver_postgresql.dbapi as adbc

    with adbc.connect(address) as connection, connection.cursor() as cursor:
        cursor.execute("select * from orders")
        batches = cursor.fetch_record_batch()
        with parquet.ParquetWriter(file, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)


def compare(file, lake):
    ours = parquet.read_table(list(map(str, Path(lake).glob("**/*.parquet"))), partitioning=None).sort_by("id")
    theirs = parquet.read_table(file).sort_by("id")
    # ADBC gives a numeric as text.
    for name in theirs.column_names:
        if not ours[name].equals(theirs[name].cast(ours[name].type)):
            sys.exit(f"The column {name} in the lakehouse differs from the source's.")


if __name__ == "__main__":
    {"write": write, "compare": compare}[sys.argv[1]](*sys.argv[2:])
