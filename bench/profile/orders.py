"""The table that is profiled, and the peer: one exact query for each column and metric."""

import time

ROWS = 5_000_000
PERCENTS = [5, 25, 50, 75, 95]
BUCKETS = 20

# Keys, even and skewed draws, sparse columns and long tails, so that the estimates meet easy and hard cases.
COLUMNS = [
    ("id", "number", "i::bigint"),
    ("customer_id", "number", "(random() * 500000)::int"),
    ("product_id", "number", "(power(random(), 3) * 20000)::int"),
    ("store_id", "number", "(random() * 300)::int"),
    ("quantity", "number", "(1 - ln(1 - random()) * 2)::int"),
    ("price", "number", "exp(2 + random() * 2 + random() * 2)::numeric(10, 2)"),
    ("discount", "number", "case when random() < 0.2 then (random() / 2)::numeric(4, 2) end"),
    ("weight", "number", "random() + random() + random()"),
    ("rating", "number", "case when random() < 0.4 then (1 + random() * 4)::smallint end"),
    ("points", "number", "(1 / (0.0001 + random()))::int"),
    ("ordered_at", "time", "timestamptz '2020-01-01 00:00Z' + i * interval '30 seconds'"),
    ("shipped_on", "time", "case when random() < 0.9 then date '2020-01-01' + (i / 2880 + random() * 9)::int end"),
    ("status", "text", "(array['paid', 'sent', 'open', 'returned', 'lost'])[1 + (power(random(), 4) * 4)::int]"),
    ("country", "text", "chr(65 + (random() * 9)::int) || chr(65 + (power(random(), 2) * 19)::int)"),
    ("sku", "text", "'SKU-' || (random() * 80000)::int"),
    ("reference", "text", "md5(i::text)"),
    ("coupon", "text", "case when random() < 0.02 then 'C' || (random() * 5000)::int end"),
    ("note", "text", "case when random() < 0.3 then repeat('word ', (random() * 12)::int) || (random() * 999)::int end"),
    ("gift", "flag", "random() < 0.1"),
    ("express", "flag", "random() < 0.5"),
]


def create(server, rows):
    selected = ", ".join(f"{value} as {name}" for name, _, value in COLUMNS)
    server.execute("postgres", [
        "set seed = 0.5;",
        f"create table orders as select {selected} from generate_series(1, {rows}) i;",
        "vacuum analyze orders;",
        "checkpoint;",
    ])


def exact_figures(server, name, family):
    """A column's figures by metric, and the seconds that their queries took."""
    figures = {}
    start = time.perf_counter()

    def ask(metric, selected, rest=""):
        figures[metric] = server.ask("postgres", f"select {selected} from orders {rest}")

    ask("nulls", f"count(*) - count({name})")
    ask("distinct", f"count(distinct {name})")
    ask("frequent", f"{name}, count(*)", f"where {name} is not null group by 1 order by 2 desc limit 10")
    if family != "flag":
        ask("min", f"min({name})")
        ask("max", f"max({name})")
    if family == "text":
        ask("lengths", f"min(length({name})), max(length({name})), avg(length({name}))")
    if family == "number":
        ask("mean", f"avg({name})")
        ask("deviation", f"stddev_samp({name})")
    if family in ("number", "time"):
        ask("quantiles", f"percentile_disc(array{[percent / 100 for percent in PERCENTS]}) within group (order by {name})")
        measure = "date_part('epoch', {}::timestamptz)" if family == "time" else "{}::float8"
        value, low, high = map(measure.format, [name, f"'{figures['min']}'", f"'{figures['max']}'"])
        ask("histogram", f"width_bucket({value}, {low}, {high}, {BUCKETS}), count(*)", "group by 1")
    return figures, time.perf_counter() - start


def rank_error(server, name, percent, value):
    """By how many percentage points the value's true rank misses the one that it is said to have."""
    shares = f"avg(({name} < '{value}')::int) * 100, avg(({name} <= '{value}')::int) * 100"
    below, up_to = map(float, server.ask("postgres", f"select {shares} from orders").split("|"))
    return max(0, below - percent, percent - up_to)
