-- What a stand-in records, in no vendor's form. Times are milliseconds since 1970.
set global timezone = 'UTC';
attach ':memory:' as standin;
create schema standin.info;
create schema standin.listing;

create table standin.main.settings as select 0::bigint as clock_offset, false as redacted;
create table standin.main.facts (key text, kind text, text text, clustering text, created text, version text);
create table standin.main.hidden (key text);
create table standin.main.types (whole text, id text, parent text, parent_kind text, field text, position text, name text,
  digits text, scale text, in_spark text, spark_tree text);
create table standin.main.logged (id text, text text, ended text, recorded text, login text, session text, db text, sch text,
  failed text, tag text);
create table standin.main.flows (statement_id text, time text, from_db text, from_schema text, from_table text, from_column text,
  to_db text, to_schema text, to_table text, to_column text);
create table standin.main.tagged (db text, sch text, name text, col text, tag text, value text);

create macro standin.main.instant(millis) as make_timestamptz(millis::bigint * 1000);
create macro standin.main.clock() as now() + to_milliseconds((select clock_offset from standin.main.settings));
create macro standin.main.key_of(parts) as lower(array_to_string(parts, chr(31)) || chr(31));
create macro standin.main.is_shown(its_key) as not exists (select 1 from standin.main.hidden h where starts_with(its_key, h.key));

create view standin.main.statements as
select id, standin.main.instant(ended) as ended, standin.main.instant(recorded) as recorded, login, session, db, sch,
  failed::boolean as failed, tag, upper(regexp_extract(text, '^(?:/\*.*?\*/)?\s*(\w+)', 1)) as type,
  case when login <> 'CRAWLER' and (select redacted from standin.main.settings) then '<REDACTED>' else text end as text
from standin.main.logged;

create view standin.main.tags as
select db, nullif(sch, '') as sch, nullif(name, '') as name, nullif(col, '') as col, tag, value from standin.main.tagged;
