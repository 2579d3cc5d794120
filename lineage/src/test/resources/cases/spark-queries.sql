-- case: caching makes a temporary view
cache lazy table hot options ('a' 'b') as select a from t; select * from hot
--> create_table temporary writes hot reads t
-->   a < t.a
--> query reads hot
-->   a < hot.a

-- case: hints, inline rows, intervals and files
select /*+ broadcast(v) */ t.day + interval 1 day 2 hours as later, v.label, date_add(day, 1) as next from t join values (1, 'a'), (2, 'b') as v (k, label) on t.k = v.k;
select a from parquet.`/data/x`
--> query reads t
-->   later < f(t.day)
-->   label
-->   next < f(t.day)
-->   [join] t.k
--> query
-->   a
