-- case: a deep copy, a late-binding view and an unload
CREATE TABLE #stage DISTKEY (id) SORTKEY (day) AS SELECT id, amount * 2 AS twice, twice + 1 AS more FROM s.orders;
CREATE VIEW s.v AS SELECT o.id, i.sku FROM s.orders o, o.items i WITH NO SCHEMA BINDING;
UNLOAD ('select more from #stage where id = ''x''') TO 's3://b/p' IAM_ROLE default;
ALTER TABLE s.all APPEND FROM s.recent;
SELECT APPROXIMATE COUNT(DISTINCT id) AS n FROM s.orders
--> create_table temporary writes #stage reads s.orders
-->   id < s.orders.id
-->   twice < f(s.orders.amount)
-->   more < f(s.orders.amount)
--> create_view writes s.v reads s.orders
-->   id < s.orders.id
-->   sku < f(s.orders.items)
--> query reads #stage
-->   more < #stage.more
-->   [filter] #stage.id
--> insert writes s.all reads s.recent
-->   * < s.recent.*
--> query reads s.orders
-->   n < #agg(s.orders.id)
