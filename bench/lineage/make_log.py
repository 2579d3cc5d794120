"""Writes a query log as batch requests: statements of a fixed number of shapes, each time with new values."""

import json
import random

DIALECTS = ["snowflake", "databricks", "postgres"]
SUBJECTS = ["orders", "payments", "customers", "products", "sessions", "shipments", "invoices", "tickets"]
ATTRIBUTES = ["status", "amount", "quantity", "region", "channel", "name", "email", "price", "score", "category",
              "discount", "currency", "source", "priority", "weight", "owner"]
EXPRESSIONS = ["{0}", "{0}", "{0}", "lower({0})", "coalesce({0}, <text>)", "{0} * <number>", "cast({0} AS varchar(20))",
               "CASE WHEN {0} > <number> THEN {1} ELSE NULL END"]
CONDITIONS = ["{0} = <text>", "{0} > <number>", "{0} IN (<list>)", "{0} BETWEEN <number> AND <number>"]


class Shapes:
    """Makes statements with holes for values, in the proportions of `KINDS`."""

    def __init__(self, rng):
        self.rng = rng
        self.tables = {f"{subject}_{number}": ["id", "parent_id", "updated_at"] + rng.sample(ATTRIBUTES, rng.randint(5, 12))
                       for subject in SUBJECTS for number in range(25)}

    def columns(self, alias, table):
        return [f"{alias}.{column}" for column in self.tables[table]]

    def items(self, columns, count):
        return ", ".join(self.rng.choice(EXPRESSIONS).format(*self.rng.sample(columns, 2)) + f" AS c{index}"
                         for index in range(count))

    def where(self, columns):
        return " AND ".join(self.rng.choice(CONDITIONS).format(column)
                            for column in self.rng.sample(columns, self.rng.randint(1, 3)))

    def lookup(self, a, _):
        columns = self.columns("a", a)
        return f"SELECT {self.items(columns, self.rng.randint(2, 6))} FROM {a} a WHERE {self.where(columns)} LIMIT <number>"

    def report(self, a, b):
        columns = self.columns("a", a) + self.columns("b", b)
        key, other, measure = self.rng.sample(columns, 3)
        return (f"SELECT {key} AS k1, {other} AS k2, sum({measure}) AS total, count(*) AS n FROM {a} a JOIN {b} b "
                f"ON b.parent_id = a.id WHERE {self.where(columns)} GROUP BY 1, 2 ORDER BY total DESC")

    def model(self, a, b):
        columns = self.columns("a", a) + self.columns("b", b)
        return (f"CREATE TABLE mart_{a} AS WITH latest AS (SELECT *, row_number() OVER (PARTITION BY id ORDER BY "
                f"updated_at DESC) AS rn FROM {a}), joined AS (SELECT {self.items(columns, self.rng.randint(4, 10))} "
                f"FROM latest a LEFT JOIN {b} b ON b.parent_id = a.id WHERE a.rn = <number> AND {self.where(columns)}) "
                "SELECT * FROM joined")

    def insert(self, a, b):
        columns, targets = self.columns("b", b), self.rng.sample(self.tables[a], 5)
        return f"INSERT INTO {a} ({', '.join(targets)}) SELECT {self.items(columns, 5)} FROM {b} b WHERE {self.where(columns)}"

    def merge(self, a, b):
        targets, values = self.rng.sample(self.tables[a], 4), self.rng.sample(self.columns("b", b), 4)
        return (f"MERGE INTO {a} a USING {b} b ON a.id = b.id WHEN MATCHED AND {self.where(self.columns('b', b))} THEN "
                f"UPDATE SET {', '.join(map(' = '.join, zip(targets, values)))} "
                f"WHEN NOT MATCHED THEN INSERT ({', '.join(targets)}) VALUES ({', '.join(values)})")

    KINDS = [lookup] * 4 + [report] * 3 + [model, insert, merge]

    def distinct_requests(self, count):
        """Each is a line of JSON that lacks its opening, with the schemas of the tables that it names."""
        requests = {}
        while len(requests) < count:
            a, b = self.rng.sample(sorted(self.tables), 2)
            sql = self.rng.choice(self.KINDS)(self, a, b)
            schemas = {f"dw.public.{table}": self.tables[table] for table in (a, b) if f" {table} " in sql.replace(")", " ")}
            requests[sql] = json.dumps({"dialect": self.rng.choice(DIALECTS), "default_database": "dw",
                                        "default_schema": "public", "schemas": schemas, "sql": sql + " /* job <number> */"})[1:]
        return list(requests.values())


def write(path, statements, shapes):
    rng = random.Random(1)
    requests = Shapes(rng).distinct_requests(shapes)
    with open(path, "w", encoding="utf-8") as log:
        for index in range(statements):
            number = rng.randrange(1_000_000)
            request = (rng.choice(requests).replace("<number>", str(number)).replace("<text>", f"'v{number:x}'")
                       .replace("<list>", ", ".join(map(str, range(number, number + 1 + number % 8)))))
            log.write(f'{{"id": "{index}", {request}\n')
