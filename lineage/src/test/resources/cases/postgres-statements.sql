-- defaults: db.public
-- table: db.public.film id title tags doc Rating
-- table: db.app.film id name

-- case: what pg_get_viewdef prints
 SELECT f.id, (f.title)::character varying(20) AS title, (f.doc ->> 'a'::text) AS a, ((f.tags)[1:2])::text[] AS some, "Rating",
    EXTRACT(epoch FROM (now() AT TIME ZONE f.title)) AS seconds, TRIM(BOTH 'x'::text FROM f.title) AS trimmed, u.tag, u.n,
    percentile_cont((0.5)::double precision) WITHIN GROUP (ORDER BY ((f.id)::double precision)) FILTER (WHERE (f.doc ? 'k'::text)) AS median
   FROM (ONLY film f
     CROSS JOIN LATERAL unnest(f.tags) WITH ORDINALITY u(tag, n))
  WHERE ((f.title ~~* ANY (ARRAY['a%'::text])) AND (f.id OPERATOR(pg_catalog.<>) 1) AND ((f.title COLLATE "C") IS DISTINCT FROM NULL::text));
--> query reads db.public.film
-->   id < db.public.film.id
-->   title < f(db.public.film.title)
-->   a < f(db.public.film.doc)
-->   some < f(db.public.film.tags)
-->   rating < db.public.film.rating
-->   seconds < f(db.public.film.title)
-->   trimmed < f(db.public.film.title)
-->   tag < f(db.public.film.tags)
-->   n
-->   median < #agg(db.public.film.doc), agg(db.public.film.id)
-->   [filter] db.public.film.id, db.public.film.title

-- case: whole rows, functions and their names
SELECT to_jsonb(f), e.value, count(*), (x.doc).part AS part, g FROM app.film f, film x, jsonb_each(x.doc) e, generate_series(1, x.id) g
--> query reads db.app.film, db.public.film
-->   to_jsonb < f(db.app.film.id), f(db.app.film.name)
-->   value < f(db.public.film.doc)
-->   count
-->   part < f(db.public.film.doc)
-->   g < f(db.public.film.id)

-- case: the search path, and temporary tables before it
SET search_path = "$user", app, public; SELECT * FROM film;
CREATE TEMP TABLE film ON COMMIT DROP AS SELECT title FROM public.film WITH NO DATA; SELECT * FROM film; SELECT * FROM app.film;
DROP TABLE film; RESET search_path; SELECT title FROM film
--> set
--> query reads db.app.film
-->   id < db.app.film.id
-->   name < db.app.film.name
--> create_table temporary writes db.pg_temp.film reads db.public.film
-->   title < db.public.film.title
--> query reads db.pg_temp.film
-->   title < db.pg_temp.film.title
--> query reads db.app.film
-->   id < db.app.film.id
-->   name < db.app.film.name
--> drop drops db.pg_temp.film
--> set
--> query reads db.public.film
-->   title < db.public.film.title

-- case: dbt builds under another name and renames
create table "db"."app"."m__dbt_tmp" as (select id from film);
alter table "db"."app"."m__dbt_tmp" rename to "m"; select * from app.m
--> create_table writes db.app.m__dbt_tmp reads db.public.film
-->   id < db.public.film.id
--> rename db.app.m__dbt_tmp to db.app.m
--> query reads db.app.m
-->   id < db.app.m.id

-- case: rows move through a data-modifying CTE
WITH moved AS (DELETE FROM app.film WHERE id < $1 RETURNING *) INSERT INTO archive SELECT * FROM moved
--> insert writes db.app.film, db.public.archive reads db.app.film
-->   db.app.film.[filter] db.app.film.id
-->   db.public.archive.id < db.app.film.id
-->   db.public.archive.name < db.app.film.name
-->   db.public.archive.[filter] db.app.film.id

-- case: upserts
INSERT INTO app.film AS f SELECT id, title FROM film ON CONFLICT (id) DO UPDATE SET name = f.name || excluded.name WHERE f.id > 0 RETURNING id
--> insert writes db.app.film reads db.public.film
-->   id < db.public.film.id
-->   name < f(db.app.film.name), f(db.public.film.title)
-->   [filter] db.app.film.id

-- case: row assignment, MERGE, COPY and SELECT INTO
UPDATE app.film a SET (id, name) = (SELECT id, title FROM film WHERE id = a.id);
MERGE INTO app.film a USING film f ON a.id = f.id WHEN MATCHED THEN DO NOTHING WHEN NOT MATCHED THEN INSERT VALUES (id, title);
COPY film (id) TO STDOUT; SELECT DISTINCT ON (id) title INTO TEMP titles FROM film;
COPY app.film (id, name) FROM stdin;
1	it's; data
\.
CREATE MATERIALIZED VIEW m AS TABLE app.film WITH DATA
--> update writes db.app.film reads db.public.film
-->   id < db.public.film.id
-->   name < db.public.film.title
-->   [filter] db.app.film.id, db.public.film.id
--> merge writes db.app.film reads db.public.film
-->   id < db.public.film.id
-->   name < db.public.film.title
-->   [join] db.app.film.id, db.public.film.id
--> query reads db.public.film
-->   id < db.public.film.id
--> create_table temporary writes db.public.titles reads db.public.film
-->   title < db.public.film.title
-->   [group] db.public.film.id
--> insert writes db.app.film
--> create_view writes db.public.m reads db.app.film
-->   id < db.app.film.id
-->   name < db.app.film.name

-- case: a PL/pgSQL function
CREATE FUNCTION refresh(p_id int, OUT n int) LANGUAGE plpgsql AS $body$
DECLARE r record; v text := (SELECT max(name) FROM app.film);
BEGIN
  <<outer>> FOR r IN SELECT id FROM film LOOP
    INSERT INTO log (id, note, k) SELECT r.id, v || msg, p_id FROM messages;
  END LOOP;
  SELECT count(*) INTO n FROM log;
  IF NOT FOUND THEN RAISE NOTICE 'select'; ELSIF n > 1 THEN PERFORM 1 FROM other; END IF;
  EXECUTE format('truncate %I', v);
END $body$;
DO $$ BEGIN TRUNCATE a, b; END $$
--> other
--> other in routine reads db.app.film
--> other in routine reads db.public.film
--> insert in routine writes db.public.log reads db.public.messages
-->   id
-->   note < f(db.public.messages.msg)
-->   k
--> other in routine reads db.public.log
--> other in routine reads db.public.other
--> other in routine partial: sql or a name is built at run time
--> truncate writes db.public.a, db.public.b

-- case: pg_stat_statements' placeholders
SELECT id + $1 AS next FROM film WHERE title IN ($2, $3) AND now() - interval $4 > timestamp $5 LIMIT $6
--> query reads db.public.film
-->   next < f(db.public.film.id)
-->   [filter] db.public.film.title

-- case: XML and recursion clauses
CREATE RECURSIVE VIEW nums (n) AS SELECT id FROM film UNION ALL SELECT n + 1 FROM nums;
SELECT XMLELEMENT(NAME item, XMLATTRIBUTES(f.id AS k), f.title) AS x, t.v FROM film f, XMLTABLE(('/r'::text) PASSING (f.doc) COLUMNS v text PATH ('v'::text)) t
--> create_view writes db.public.nums reads db.public.film
-->   n < f(db.public.film.id)
--> query reads db.public.film
-->   x < f(db.public.film.id), f(db.public.film.title)
-->   v < f(db.public.film.doc)
