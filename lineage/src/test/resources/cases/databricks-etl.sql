-- defaults: main.silver
-- table: main.silver.customers id name country
-- table: main.bronze.changes id name country op ts

-- case: dbt's table and incremental merge
create or replace table `main`.`gold`.`c` using delta partitioned by (country) comment 'x' tblproperties ('a' = 'b') as select * except (name) from customers;
create or replace temporary view `c__dbt_tmp` as select * from bronze.changes;
merge with schema evolution into customers as d using `c__dbt_tmp` as s on s.id <=> d.id
when matched and s.op = "D" then delete when matched then update set * when not matched then insert *
when not matched by source and country = 'x' then update set name = upper(name)
--> create_table replacing writes main.gold.c reads main.silver.customers
-->   id < main.silver.customers.id
-->   country < main.silver.customers.country
--> create_view temporary replacing writes main.silver.c__dbt_tmp reads main.bronze.changes
-->   id < main.bronze.changes.id
-->   name < main.bronze.changes.name
-->   country < main.bronze.changes.country
-->   op < main.bronze.changes.op
-->   ts < main.bronze.changes.ts
--> merge writes main.silver.customers reads main.silver.c__dbt_tmp
-->   id < main.silver.c__dbt_tmp.id
-->   name < f(main.silver.customers.name), main.silver.c__dbt_tmp.name
-->   country < main.silver.c__dbt_tmp.country
-->   [filter] main.silver.c__dbt_tmp.op, main.silver.customers.country
-->   [join] main.silver.c__dbt_tmp.id, main.silver.customers.id

-- case: INSERT forms
insert overwrite table customers partition (country = 'NZ') select id, op from bronze.changes;
insert into customers by name select op as name, id from bronze.changes;
insert into customers replace where id in (select 1) select id, name, op from bronze.changes;
from bronze.changes insert into a select id where op = 'I' insert overwrite table b select name
--> insert replacing writes main.silver.customers reads main.bronze.changes
-->   id < main.bronze.changes.id
-->   name < main.bronze.changes.op
--> insert writes main.silver.customers reads main.bronze.changes
-->   name < main.bronze.changes.op
-->   id < main.bronze.changes.id
--> insert writes main.silver.customers reads main.bronze.changes
-->   id < main.bronze.changes.id
-->   name < main.bronze.changes.name
-->   country < main.bronze.changes.op
--> insert replacing writes main.silver.a, main.silver.b reads main.bronze.changes
-->   main.silver.a.id < main.bronze.changes.id
-->   main.silver.a.[filter] main.bronze.changes.op
-->   main.silver.b.name < main.bronze.changes.name

-- case: LATERAL VIEW and generators
select o.id, item.sku, pos, k, v from orders o
lateral view outer posexplode(o.items) i as pos, item lateral view explode(attributes) a as k, v;
select posexplode(tags) as (n, tag), explode(xs) from t
--> query reads main.silver.orders
-->   id < main.silver.orders.id
-->   sku < f(main.silver.orders.items)
-->   pos < f(main.silver.orders.items)
-->   k < f(main.silver.orders.attributes)
-->   v < f(main.silver.orders.attributes)
--> query reads main.silver.t
-->   n < f(main.silver.t.tags)
-->   tag < f(main.silver.t.tags)
-->   _col_2 < f(main.silver.t.xs)

-- case: lambdas, structs and JSON paths
select aggregate(xs, 0, (acc, x) -> acc + x * rate) as total, address.city, raw:store.book[0]::string as book,
       named_struct('a', a) s, from_json(body, 'a int').a as field, try_cast(n as map<string, array<int>>) m, 10L + 2d as c
from t
--> query reads main.silver.t
-->   total < f(main.silver.t.rate), f(main.silver.t.xs)
-->   city < f(main.silver.t.address)
-->   book < f(main.silver.t.raw)
-->   s < f(main.silver.t.a)
-->   field < f(main.silver.t.body)
-->   m < f(main.silver.t.n)
-->   c

-- case: declarative pipelines
create or refresh streaming table clean (constraint ok expect (id is not null) on violation drop row) as select id from stream(bronze.changes);
create or refresh streaming table files as select a from stream read_files('/in', format => 'json');
create or refresh materialized view totals as select country, count(*) n from live.clean group by all;
apply changes into customers from stream(bronze.changes) keys (id) sequence by ts columns * except (op, ts) stored as scd type 2
--> create_view replacing writes main.silver.clean reads main.bronze.changes
-->   id < main.bronze.changes.id
--> create_view replacing writes main.silver.files
-->   a
--> create_view replacing writes main.silver.totals reads main.live.clean
-->   country < main.live.clean.country
-->   n
-->   [group] main.live.clean.country
--> merge writes main.silver.customers reads main.bronze.changes
-->   id < main.bronze.changes.id
-->   name < main.bronze.changes.name
-->   country < main.bronze.changes.country
-->   [join] main.bronze.changes.id

-- case: clones, time travel and maintenance
create table if not exists backup deep clone customers version as of 3;
select id from customers timestamp as of date_sub(current_date(), 1) c left anti join bronze.changes@v2 x using (id) distribute by name;
select name from table_changes('customers', 2); optimize customers zorder by (id); vacuum customers;
copy into customers from '/in' fileformat = csv; use catalog other; use raw; select a from t tablesample (5 percent)
--> clone writes main.silver.backup reads main.silver.customers
-->   id < main.silver.customers.id
-->   name < main.silver.customers.name
-->   country < main.silver.customers.country
--> query reads main.bronze.changes, main.silver.customers
-->   id < main.silver.customers.id
-->   [join] main.bronze.changes.id, main.silver.customers.id
-->   [sort] main.silver.customers.name
--> query reads main.silver.customers
-->   name < main.silver.customers.name
--> other
--> other
--> insert writes main.silver.customers
--> set
--> set
--> query reads other.raw.t
-->   a < other.raw.t.a

-- case: PIVOT with several aggregates
select * from (select country, op, id from bronze.changes) pivot (count(id) as n, max(id) as top for op in ('I' as ins, 'D'))
--> query reads main.bronze.changes
-->   country < main.bronze.changes.country
-->   ins_n < #agg(main.bronze.changes.id)
-->   ins_top < agg(main.bronze.changes.id)
-->   d_n < #agg(main.bronze.changes.id)
-->   d_top < agg(main.bronze.changes.id)
-->   [group] main.bronze.changes.country, main.bronze.changes.op

-- case: declared columns serve later statements
create table t (a int comment 'x', s struct<b: int, c: string>) using delta partitioned by (day date);
insert into t select id, name, ts from bronze.changes
--> create_table writes main.silver.t
-->   a
-->   s
-->   day
--> insert writes main.silver.t reads main.bronze.changes
-->   a < main.bronze.changes.id
-->   s < main.bronze.changes.name
-->   day < main.bronze.changes.ts

-- case: a job's substitutions are part of names
select a from ${env}_raw.t where day = :day and k = '${key}'
--> query reads main.${env}_raw.t
-->   a < main.${env}_raw.t.a
-->   [filter] main.${env}_raw.t.day, main.${env}_raw.t.k

-- case: pipe syntax
from bronze.changes c |> join customers u on c.id = u.id |> where op = 'I' |> aggregate max(ts) as latest group by u.country |> extend latest + 1 as next
--> query reads main.bronze.changes, main.silver.customers
-->   country < main.silver.customers.country
-->   latest < agg(main.bronze.changes.ts)
-->   next < agg(main.bronze.changes.ts)
-->   [filter] main.bronze.changes.op
-->   [join] main.bronze.changes.id, main.silver.customers.id
-->   [group] main.silver.customers.country
