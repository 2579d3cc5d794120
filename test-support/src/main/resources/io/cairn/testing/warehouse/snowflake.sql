-- Snowflake's system views and SHOW commands, with their documented columns and lags, as a role that owns nothing sees them.
create schema standin.account_usage;

create view standin.info.types as
select whole, id, parent, parent_kind, field, position::int as ordinal_position,
  case when name in ('DECIMAL', 'TINYINT', 'SMALLINT', 'INTEGER', 'BIGINT', 'HUGEINT') then 'NUMBER'
    else coalesce(map {'VARCHAR': 'TEXT', 'DOUBLE': 'FLOAT', 'BLOB': 'BINARY', 'JSON': 'VARIANT', 'STRUCT': 'OBJECT', 'LIST': 'ARRAY',
      'TIME_NS': 'TIME', 'TIMESTAMP': 'TIMESTAMP_NTZ', 'TIMESTAMP_NS': 'TIMESTAMP_NTZ',
      'TIMESTAMP WITH TIME ZONE': 'TIMESTAMP_TZ'}[name], name) end as data_type,
  case when name = 'VARCHAR' then 16777216 end as character_maximum_length,
  case when data_type = 'NUMBER' then coalesce(nullif(digits::int, 0), 18) end as numeric_precision,
  case when data_type = 'NUMBER' then scale::int end as numeric_scale,
  case when name like '%\_NS' escape '\' then 9 when name like 'TIME%' then 6 end as datetime_precision
from standin.main.types;

create view standin.info.schemata as
select db as _database, db as catalog_name, sch as schema_name, 'SYSADMIN' as schema_owner, comment from standin.main.schemas
union all select db, db, 'INFORMATION_SCHEMA', null, 'Views describing the contents of schemas in this database' from standin.main.databases;

create view standin.info.tables as
select db as _database, db as table_catalog, sch as table_schema, name as table_name, 'SYSADMIN' as table_owner,
  case when kind in ('MATERIALIZED VIEW', 'EXTERNAL TABLE', 'TEMPORARY TABLE') then kind when kind like '%VIEW' then 'VIEW'
    else 'BASE TABLE' end as table_type,
  if(kind = 'TRANSIENT TABLE', 'YES', 'NO') as is_transient, if(kind = 'DYNAMIC TABLE', 'YES', 'NO') as is_dynamic,
  if(kind = 'ICEBERG TABLE', 'YES', 'NO') as is_iceberg, 'LINEAR(' || clustering || ')' as clustering_key,
  row_count, row_count * 64 as bytes, standin.main.instant(created) as created, standin.main.instant(version) as last_altered, comment
from standin.main.relations
union all by name
select db as _database, db as table_catalog, 'INFORMATION_SCHEMA' as table_schema, 'TABLES' as table_name, 'VIEW' as table_type
from standin.main.databases;

create view standin.info.columns as
select db as _database, db as table_catalog, sch as table_schema, name as table_name, col as column_name,
  position as ordinal_position, column_default, if(nullable, 'YES', 'NO') as is_nullable, 'NO' as is_identity, comment,
  position || id as dtd_identifier, data_type, character_maximum_length, numeric_precision, numeric_scale, datetime_precision
from standin.main.columns join standin.info.types on whole = type and parent = '';

create view standin.info.insides as
select db as _database, sch as object_schema, name as object_name, position || parent as holder, position || id as dtd_identifier, t.*
from standin.main.columns join standin.info.types t on whole = type and parent <> '';

create view standin.info.fields as
select *, holder as row_identifier, if(parent_kind = 'MAP', upper(field), field) as field_name
from standin.info.insides where parent_kind <> 'LIST';

create view standin.info.element_types as
select * exclude (ordinal_position), holder as collection_type_identifier from standin.info.insides where parent_kind = 'LIST';

-- Snowflake drops a comment at the start of a statement, and keeps 100,000 characters of it.
create view standin.info.queries as
select id as query_id, left(regexp_replace(text, '^/\*.*?\*/\s*', ''), 100000) as query_text, type as query_type, tag as query_tag,
  db as database_name, sch as schema_name, login as user_name, session::bigint as session_id,
  if(failed, 'FAIL', 'SUCCESS') as execution_status, ended - interval 1 second as start_time, ended as end_time, recorded
from standin.main.statements;

create view standin.account_usage.query_history as
select * exclude (recorded) from standin.info.queries where recorded + interval 45 minutes <= standin.main.clock();

create macro standin.info.history(since, until, most) as table
select * exclude (recorded) from standin.info.queries
where if(since < standin.main.clock() - interval 7 days, error('Cannot retrieve data from more than 7 days ago'), true)
  and end_time between since and until
order by end_time desc limit most;

create view standin.account_usage.access_history as
with named as (
  select statement_id, time, from_column, to_column,
    concat_ws('.', from_db, from_schema, from_table) as source, concat_ws('.', to_db, to_schema, to_table) as target
  from standin.main.flows)
select statement_id as query_id, standin.main.instant(time) as query_start_time,
  to_json(list(distinct {'objectDomain': 'Table', 'objectName': source})) as direct_objects_accessed,
  to_json([{'objectDomain': 'Table', 'objectName': target, 'columns': list({'columnName': to_column,
    'directSources': [{'objectDomain': 'Table', 'objectName': source, 'columnName': from_column}]})}]) as objects_modified
from named where standin.main.instant(time) + interval 3 hours <= standin.main.clock()
group by statement_id, time, target;

create view standin.account_usage.tag_references as
select if(tag = 'SEMANTIC_CATEGORY', 'SNOWFLAKE', db) as tag_database, tag as tag_name, value as tag_value,
  case when col is not null then 'COLUMN' when name is not null then 'TABLE' when sch is not null then 'SCHEMA' else 'DATABASE' end as domain,
  if(sch is null, null, db) as object_database, if(name is null, null, sch) as object_schema, coalesce(name, sch, db) as object_name,
  col as column_name, null::timestamptz as object_deleted
from standin.main.tags;

create view standin.account_usage.views as
select db as table_catalog, sch as table_schema, name as table_name, text as view_definition,
  if(kind like 'SECURE%', 'YES', 'NO') as is_secure, null::timestamptz as deleted
from standin.main.relations where kind like '%VIEW';

create view standin.listing.databases as
select key as _key, db as name, 'SYSADMIN' as owner, '' as comment, 'STANDARD' as kind from standin.main.databases
union all select '', 'SNOWFLAKE', '', '', 'APPLICATION';

create view standin.listing.objects as
select key as _key, db as database_name, sch as schema_name, name from standin.main.relations;

create view standin.listing.views as
select key as _key, db as database_name, sch as schema_name, name, if(kind like 'SECURE%', '', text) as text
from standin.main.relations where kind like '%VIEW';

create view standin.listing.dynamic_tables as
select key as _key, db as database_name, sch as schema_name, name, text from standin.main.relations where kind = 'DYNAMIC TABLE';

create macro standin.listing.own_keys(wanted) as table
select key as _key, db as database_name, sch as schema_name, name as table_name, col as column_name, position as key_sequence,
  key_name as constraint_name
from standin.main.keys where kind = wanted;

create view standin.listing.primary_keys as from standin.listing.own_keys('PRIMARY KEY');
create view standin.listing.unique_keys as from standin.listing.own_keys('UNIQUE');

create view standin.listing.imported_keys as
select key as _key, db as pk_database_name, sch as pk_schema_name, referenced_table as pk_table_name, referenced_column as pk_column_name,
  db as fk_database_name, sch as fk_schema_name, name as fk_table_name, col as fk_column_name, position as key_sequence, key_name as fk_name
from standin.main.keys where kind = 'FOREIGN KEY';
