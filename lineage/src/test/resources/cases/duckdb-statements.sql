-- table: t id name price_a price_b tags

-- case: stored view text
CREATE VIEW v AS SELECT main.list_value(id, 1) AS l, CAST("name" AS VARCHAR) AS n, count_star() AS c, main.struct_pack(a := price_a).a AS s,
  CASE  WHEN ((id = ANY(SELECT 1))) THEN (tags[1]) ELSE NULL END AS tag FROM t WHERE ("name" ~~ 'a%') GROUP BY ALL;
--> create_view writes v reads t
-->   l < f(t.id)
-->   n < f(t.name)
-->   c
-->   s < f(t.price_a)
-->   tag < #f(t.id), f(t.tags)
-->   [filter] t.name
-->   [group] t.id, t.name, t.price_a, t.tags

-- case: friendly syntax
FROM t SELECT doubled: id * 2, [x + price_a FOR x IN tags IF x > 1] AS l, list_transform(tags, lambda y: y + 1) AS m, {k: name} AS s, name.upper() AS u;
SELECT COLUMNS('price_.*') FROM t; FROM 'data/*.csv' SELECT a
--> query reads t
-->   doubled < f(t.id)
-->   l < f(t.price_a), f(t.tags)
-->   m < f(t.tags)
-->   s < f(t.name)
-->   u < f(t.name)
--> query reads t
-->   price_a < t.price_a
-->   price_b < t.price_b
--> query
-->   a

-- case: UNION BY NAME
SELECT id, name FROM t UNION ALL BY NAME SELECT tags AS name, price_a FROM t
--> query reads t
-->   id < t.id
-->   name < t.name, t.tags
-->   price_a < t.price_a

-- case: PIVOT and UNPIVOT statements
PIVOT t ON name IN ('x') USING sum(price_a) GROUP BY id;
UNPIVOT t ON COLUMNS('price_.*') INTO NAME kind VALUE price
--> query reads t
-->   id < t.id
-->   x < agg(t.price_a)
-->   [group] t.id, t.name
--> query reads t
-->   id < t.id
-->   name < t.name
-->   tags < t.tags
-->   kind < #f(t.price_a), #f(t.price_b)
-->   price < t.price_a, t.price_b
