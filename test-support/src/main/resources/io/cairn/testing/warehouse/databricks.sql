-- Databricks' system tables and SHOW commands, with their documented columns and lags, as a login that owns nothing sees them.
create schema standin.query;
create schema standin.access;
attach ':memory:' as hive_metastore;
create schema hive_metastore."default";

create view standin.info.relations as
select * replace (lower(name) as name),
  coalesce(map {'TABLE': 'MANAGED', 'EXTERNAL TABLE': 'EXTERNAL'}[kind], replace(kind, ' ', '_')) as table_type,
  if(kind like '%VIEW', regexp_extract(text, '(?is)\bas\s+(.*)', 1), null) as view_text
from standin.main.relations;

create view standin.info.typed as
select c.* replace (lower(c.name) as name), in_spark, spark_tree
from standin.main.columns c join standin.main.types on whole = type and parent = '';

create view standin.info.catalogs as
select db as catalog_name, 'admins' as catalog_owner, null::text as comment from standin.main.databases where db <> 'hive_metastore';

create view standin.info.schemata as
select db as catalog_name, sch as schema_name, 'admins' as schema_owner, comment from standin.main.schemas where db <> 'hive_metastore'
union all select catalog_name, 'information_schema', 'System user', null from standin.info.catalogs;

create view standin.info.tables as
select db as table_catalog, sch as table_schema, name as table_name, table_type, 'admins' as table_owner, comment,
  if(kind like '%VIEW', 'UNKNOWN_DATA_SOURCE_FORMAT', 'DELTA') as data_source_format,
  if(kind like '%VIEW', null, 's3://lake/' || name) as storage_path, standin.main.instant(created) as created
from standin.info.relations where db <> 'hive_metastore';

create view standin.info.columns as
select db as table_catalog, sch as table_schema, name as table_name, col as column_name, position - 1 as ordinal_position,
  in_spark as full_data_type, if(nullable, 'YES', 'NO') as is_nullable, column_default, comment
from standin.info.typed where db <> 'hive_metastore';

-- The text is shown to owners only. Here the login owns the views whose names start with v.
create view standin.info.views as
select db as table_catalog, sch as table_schema, name as table_name, if(name like 'v%', view_text, null) as view_definition
from standin.info.relations where kind like '%VIEW' and db <> 'hive_metastore';

create view standin.info.key_column_usage as
select db as constraint_catalog, sch as constraint_schema, key_name as constraint_name, db as table_catalog, sch as table_schema,
  lower(name) as table_name, col as column_name, position as ordinal_position,
  if(kind = 'FOREIGN KEY', position, null) as position_in_unique_constraint, kind as _kind, referenced_table as _referenced
from standin.main.keys;

create view standin.info.table_constraints as
select distinct constraint_catalog, constraint_schema, constraint_name, table_catalog, table_schema, table_name, _kind as constraint_type
from standin.info.key_column_usage;

create view standin.info.referential_constraints as
select distinct f.constraint_catalog, f.constraint_schema, f.constraint_name, p.constraint_catalog as unique_constraint_catalog,
  p.constraint_schema as unique_constraint_schema, p.constraint_name as unique_constraint_name
from standin.info.key_column_usage f join standin.info.table_constraints p
  on (p.table_catalog, p.table_schema, p.table_name, p.constraint_type) = (f.table_catalog, f.table_schema, lower(f._referenced), 'PRIMARY KEY');

create macro standin.info.tags_at(depth) as table
select db as catalog_name, sch as schema_name, name as table_name, col as column_name, tag as tag_name, value as tag_value
from standin.main.tags where list_count([db, sch, name, col]) = depth and standin.main.is_shown(standin.main.key_of([db, sch, name]));

create view standin.info.catalog_tags as from standin.info.tags_at(1);
create view standin.info.schema_tags as from standin.info.tags_at(2);
create view standin.info.table_tags as from standin.info.tags_at(3);
create view standin.info.column_tags as from standin.info.tags_at(4);

create view standin.query.history as
select id as statement_id, if(length(text) > 100000, left(text, 100000) || '...', text) as statement_text, type as statement_type,
  login as executed_by, session as session_id, if(failed, 'FAILED', 'FINISHED') as execution_status,
  ended - interval 1 second as start_time, ended as end_time
from standin.main.statements where recorded + interval 1 hour <= standin.main.clock();

create view standin.access.column_lineage as
select '5a31ba44' as metastore_id, statement_id, standin.main.instant(time) as event_time, event_time::date as event_date,
  from_db as source_table_catalog, from_schema as source_table_schema, from_table as source_table_name, from_column as source_column_name,
  to_db as target_table_catalog, to_schema as target_table_schema, to_table as target_table_name, to_column as target_column_name
from standin.main.flows where event_time + interval 1 hour <= standin.main.clock();

create view standin.access.table_lineage as
select distinct * exclude (source_column_name, target_column_name) from standin.access.column_lineage;

create view standin.listing.catalogs as
select key as _key, db as catalog from standin.main.databases union all select '', 'system' union all select '', 'samples';

create view standin.listing.schemas as select key as _key, sch as "databaseName" from standin.main.schemas;

create view standin.listing.tables as
select key as _key, sch as database, name as "tableName", false as "isTemporary" from standin.info.relations;

create view standin.info.facts as
select * from (
  select key, unnest(['Catalog', 'Database', 'Table', 'Owner', 'Type', 'Provider', 'Comment', 'View Text']) as fact,
    unnest([db, sch, name, 'admins', table_type, if(view_text is null, 'delta', null), comment, view_text]) as value, unnest(range(8)) as position
  from standin.info.relations)
where value is not null;

create view standin.listing.extended as
select t.*, facts || 'Schema: root' || chr(10) || tree as information
from standin.listing.tables t
join (select key as _key, string_agg(fact || ': ' || value || chr(10), '' order by position) as facts from standin.info.facts group by key) using (_key)
join (select key as _key, string_agg(' |-- ' || col || ': ' || regexp_replace(spark_tree, '\n', ' (nullable = ' || nullable || ')' || chr(10)), '' order by position) as tree
  from standin.info.typed group by key) using (_key);

create view standin.listing.described as
select _key, col_name, data_type, comment from (
  select key as _key, col as col_name, in_spark as data_type, comment, position from standin.info.typed
  union all select key, unnest(['', '# Detailed Table Information']), '', '', unnest([100000, 100001]) from standin.main.relations
  union all select key, fact, value, '', 100002 + position from standin.info.facts)
order by position;

create view standin.listing.history as
select key as _key, version, standin.main.instant(version) as "timestamp" from standin.main.relations;

create view standin.listing.detail as
select key as _key, 'delta' as format, md5(key || created) as id, coalesce(clustering, '') as "clusteringColumns" from standin.main.relations;
