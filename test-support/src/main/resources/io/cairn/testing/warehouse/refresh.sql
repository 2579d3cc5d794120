-- DuckDB's catalog, less what the login has no grant on.
begin;

create or replace table standin.main.schemas as
select *, standin.main.key_of([db, sch]) as key from (
  select database_name as db, schema_name as sch, comment from duckdb_schemas()
  where schema_name <> 'main' and database_name not in ('memory', 'standin', 'system', 'temp'))
where standin.main.is_shown(standin.main.key_of([db, sch]));

create or replace table standin.main.databases as
select database_name as db, standin.main.key_of([database_name]) as key from duckdb_databases()
where database_name not in ('memory', 'standin', 'system', 'temp') and standin.main.is_shown(standin.main.key_of([database_name]));

create or replace table standin.main.relations as
with found as (
  select database_name as db, schema_name as sch, table_name as name, comment, estimated_size as row_count, 'TABLE' as kind
  from duckdb_tables()
  union all select database_name, schema_name, view_name, comment, null, 'VIEW' from duckdb_views() where not internal),
keyed as (select *, standin.main.key_of([db, sch, name]) as key from found semi join standin.main.schemas using (db, sch))
select r.* exclude (kind), coalesce(f.kind, r.kind) as kind, f.text, nullif(f.clustering, '') as clustering,
  coalesce(f.created, '0')::bigint as created, coalesce(f.version, '0')::bigint as version
from keyed r left join standin.main.facts f using (key)
where standin.main.is_shown(r.key);

create or replace table standin.main.columns as
select r.key, db, sch, name, column_name as col, column_index as position, data_type as type, is_nullable as nullable,
  column_default, c.comment
from duckdb_columns() c join standin.main.relations r on (db, sch, name) = (database_name, schema_name, table_name);

create or replace table standin.main.keys as
select r.key, db, sch, name, constraint_type as kind, constraint_name as key_name,
  unnest(constraint_column_names) as col, generate_subscripts(constraint_column_names, 1) as position,
  referenced_table, unnest(referenced_column_names) as referenced_column
from duckdb_constraints() join standin.main.relations r on (db, sch, name) = (database_name, schema_name, table_name)
where constraint_type in ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY');

create or replace table standin.main.places as
select '' as key union all select key from standin.main.databases union all select key from standin.main.schemas
union all select key from standin.main.relations;

commit;
