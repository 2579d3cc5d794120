-- case: arrays, structs and hyphenated projects
SELECT (SELECT value.string_value FROM UNNEST(event_params) WHERE key = r'\d') AS page, item.price, n, e.device.os, ids[SAFE_OFFSET(0)] AS id,
       DATE_DIFF(ended, day, DAY) AS days, ARRAY_AGG(STRUCT<a INT64>(a) IGNORE NULLS ORDER BY at LIMIT 1)[OFFSET(0)] AS earliest, tag
FROM my-project-1.analytics.events_* e, UNNEST(e.items) AS item WITH OFFSET n, e.tags tag
--> query reads my-project-1.analytics.events_*
-->   page < f(my-project-1.analytics.events_*.event_params)
-->   price < f(my-project-1.analytics.events_*.items)
-->   n
-->   os < f(my-project-1.analytics.events_*.device)
-->   id < f(my-project-1.analytics.events_*.ids)
-->   days < f(my-project-1.analytics.events_*.day), f(my-project-1.analytics.events_*.ended)
-->   earliest < #agg(my-project-1.analytics.events_*.at), agg(my-project-1.analytics.events_*.a)
-->   tag < f(my-project-1.analytics.events_*.tags)
-->   [filter] my-project-1.analytics.events_*.event_params

-- case: a script
DECLARE cutoff DATE DEFAULT (SELECT MAX(day) FROM d.done);
CREATE TEMP FUNCTION twice(x INT64) AS (x * 2);
CREATE OR REPLACE TABLE `p.d.t` PARTITION BY DATE(at) OPTIONS (description = """it's "x" """) AS SELECT twice(a) AS a, cutoff AS c FROM d.s;
MERGE p.d.u t USING `p.d.t` s ON FALSE WHEN NOT MATCHED THEN INSERT ROW;
EXPORT DATA OPTIONS (uri = 'gs://b/*') AS SELECT * EXCEPT (c) REPLACE (a + 1 AS a) FROM p.d.t
--> other reads d.done
--> other
--> create_table replacing writes p.d.t reads d.s
-->   a < f(d.s.a)
-->   c
--> merge writes p.d.u reads p.d.t
-->   a < p.d.t.a
-->   c < p.d.t.c
--> query reads p.d.t
-->   a < f(p.d.t.a)

-- case: the latest row of each key
SELECT latest.* FROM (SELECT ARRAY_AGG(t ORDER BY at DESC LIMIT 1)[OFFSET(0)] AS latest FROM d.s t GROUP BY k)
--> query reads d.s
-->   * < #agg(d.s.at), agg(d.s.*)
-->   [group] d.s.k
