-- case: FLATTEN and JSON paths
select e.payload:user.from::string as sender, f.value:items[0]."Sku"::number(10, 2) sku, f.index, g.value as tag, id
from events e, lateral flatten(input => e.payload:lines, outer => true) f, table(flatten(e.tags)) g
--> query reads events
-->   sender < f(events.payload)
-->   sku < f(events.payload)
-->   index < f(events.payload)
-->   tag < f(events.tags)
-->   id < events.id

-- case: star modifiers over a known table
-- table: t a b c d_id
select * exclude (a) replace (b + 1 as b) rename c as z from t; select * ilike '%_id' from t; select object_construct(*) as o, {* exclude a} as p from t
--> query reads t
-->   b < f(t.b)
-->   z < t.c
-->   d_id < t.d_id
--> query reads t
-->   d_id < t.d_id
--> query reads t
-->   o < f(t.a), f(t.b), f(t.c), f(t.d_id)
-->   p < f(t.b), f(t.c), f(t.d_id)

-- case: star modifiers over an unknown table
select z, b, other from (select * exclude a replace (b * k as b) rename (c as z) from t)
--> query reads t
-->   z < t.c
-->   b < f(t.b), f(t.k)
-->   other < t.other

-- case: PIVOT
-- table: sales region month amount
select * from sales pivot (sum(amount) for month in ('jan', 'feb')) as p (region, jan, feb);
select region, "'mar'" as march from sales pivot (max(amount) for month in (any order by month) default on null (0))
--> query reads sales
-->   region < sales.region
-->   jan < agg(sales.amount)
-->   feb < agg(sales.amount)
-->   [group] sales.month, sales.region
--> query reads sales
-->   region < sales.region
-->   march < agg(sales.amount)
-->   [group] sales.month, sales.region

-- case: UNPIVOT
-- table: wide id jan feb
select * from wide unpivot include nulls (amount for month in (jan, feb))
--> query reads wide
-->   id < wide.id
-->   month < #f(wide.feb), #f(wide.jan)
-->   amount < wide.feb, wide.jan

-- case: lambdas
select transform(prices, p int -> p * rate) as converted, filter(items, i -> i:price > 5) as dear from carts
--> query reads carts
-->   converted < f(carts.prices), f(carts.rate)
-->   dear < f(carts.items)

-- case: multi-table INSERT
insert overwrite first when amount > 100 then into big (id) values (order_id) into audit else into small (n) values (amount * 2)
select id as order_id, amount from orders
--> insert replacing writes audit, big, small reads orders
-->   big.id < orders.id
-->   big.[filter] orders.amount
-->   audit.order_id < orders.id
-->   audit.amount < orders.amount
-->   audit.[filter] orders.amount
-->   small.n < f(orders.amount)
-->   small.[filter] orders.amount

-- case: loading and unloading
copy into raw.t (a, b) from (select $1:a::int, metadata$filename from @db.s.stage/path/ (file_format => 'f')) on_error = continue;
copy into @out/x from (select a from raw.t) header = true;
create pipe p auto_ingest = true as copy into raw.u from @s;
--> insert writes raw.t
-->   a
-->   b
--> query reads raw.t
-->   a < raw.t.a
--> insert writes raw.u

-- case: blue-green deployment
-- defaults: DW.PUBLIC
-- table: DW.LIVE.T A B
use schema stage; create or replace table t clone live.t at (offset => -60);
alter table t swap with live.t; alter table if exists t rename to t_old; select * from t_old;
use database other; truncate table if exists u; create table v like dw..w; select k from identifier('a.b."c"')
--> set
--> clone replacing writes dw.stage.t reads dw.live.t
-->   a < dw.live.t.a
-->   b < dw.live.t.b
--> swap dw.stage.t to dw.live.t
--> rename dw.stage.t to dw.stage.t_old
--> query reads dw.stage.t_old
-->   a < dw.stage.t_old.a
-->   b < dw.stage.t_old.b
--> set
--> truncate writes other.public.u
--> create_table writes other.public.v reads dw.public.w
-->   *
--> query reads a.b.c
-->   k < a.b.c.k

-- case: dynamic tables, streams and tasks
create or replace dynamic table d target_lag = '1 minute' warehouse = w as select a from t;
create stream s on table t append_only = true;
create task load_it warehouse = w schedule = '5 minute' when system$stream_has_data('s') as insert into u select a from s where metadata$action = 'INSERT';
select a from u
--> create_view replacing writes d reads t
-->   a < t.a
--> create_view writes s reads t
-->   * < t.*
--> other
--> insert in routine writes u reads s
-->   a < s.a
-->   [filter] s.metadata$action
--> query reads u
-->   a < u.a

-- case: a scripting procedure
create or replace procedure load(since date) returns varchar language sql execute as caller as $$
declare
  total number default 0;
  c1 cursor for select id from queue;
begin
  create temporary table work as select id, amount from orders where day > :since;
  select count(*) into :total from work;
  if (total > 0) then
    insert into facts select *, :total as batch from work;
  else
    execute immediate 'delete from facts where id is null';
  end if;
  for r in c1 do
    update facts set amount = amount + r.id;
  end for;
  execute immediate 'drop table ' || :name;
  return 'done';
exception when other then rollback; raise;
end;
$$;
select * from work
--> other
--> other in routine reads queue
--> create_table temporary in routine writes work reads orders
-->   id < orders.id
-->   amount < orders.amount
-->   [filter] orders.day
--> other in routine reads work
--> insert in routine writes facts reads work
-->   id < work.id
-->   amount < work.amount
-->   batch
--> delete in routine writes facts
-->   [filter] facts.id
--> update in routine writes facts
-->   amount < f(facts.amount)
--> other in routine partial: sql or a name is built at run time
--> transaction in routine
--> query reads work
-->   * < work.*

-- case: a procedure in another language
create procedure p() returns string language javascript as $$ snowflake.execute({sqlText: "delete from t"}) $$
--> other partial: the procedure is not written in sql

-- case: quoted names keep their case
with "orders" as (select a from t) select o.b, "orders".a from orders o, "orders"
--> query reads orders, t
-->   b < orders.b
-->   a < t.a

-- case: ASOF, sampling, time travel and hierarchies
select t.a, q.b from trades at (timestamp => '2024-01-01'::timestamp) t asof join quotes q match_condition (t.at >= q.at) on t.k = q.k;
select sys_connect_by_path(name, '/') path from staff sample (10) start with boss is null connect by boss = prior id
--> query reads quotes, trades
-->   a < trades.a
-->   b < quotes.b
-->   [join] quotes.at, quotes.k, trades.at, trades.k
--> query reads staff
-->   path < f(staff.name)
-->   [filter] staff.boss
-->   [join] staff.boss, staff.id

-- case: MATCH_RECOGNIZE
select * from ticks match_recognize (partition by symbol order by at measures first(up.price) as low, count(*) as n
  one row per match pattern (up+ down) define up as price > lag(price))
--> query reads ticks
-->   symbol < ticks.symbol
-->   low < agg(ticks.price)
-->   n
-->   [filter] ticks.price
-->   [group] ticks.symbol
-->   [sort] ticks.at

-- case: UPDATE FROM and DELETE USING
update dim d set d.name = s.name, seen = current_timestamp from stage s where d.id = s.id;
delete from dim using (select id from gone) g where dim.id = g.id
--> update writes dim reads stage
-->   name < stage.name
-->   seen
-->   [filter] dim.id, stage.id
--> delete writes dim reads gone
-->   [filter] dim.id, gone.id
