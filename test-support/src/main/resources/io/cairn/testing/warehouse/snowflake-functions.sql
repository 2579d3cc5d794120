-- Snowflake's functions, for one session. Those whose names DuckDB uses otherwise have a prefix.
create temporary macro vendor_current_user() as 'CRAWLER';
create temporary macro vendor_current_role() as 'CATALOG';
create temporary macro current_region() as 'AWS_EU_WEST_1';
create temporary macro current_account() as 'XY12345';
create temporary macro current_warehouse() as getvariable('warehouse')::text;
create temporary macro to_timestamp_ltz(millis, scale) as standin.main.instant(millis);
create temporary macro epoch_milliseconds(time) as epoch_ms(time);
create temporary macro epoch_seconds(time) as floor(epoch(time))::bigint;
create temporary macro array_size(items) as json_array_length(items);
create temporary macro parse_json(text) as text::json;
create temporary macro vendor_to_json(value) as value::json::text;
create temporary macro vendor_approx_count_distinct(value) as count(distinct value);
create temporary macro approx_percentile(value, fraction) as quantile_disc(value, fraction);
create temporary macro vendor_approx_top_k(value, most, counters) as list_transform(
  list_reverse_sort(list_transform(map_entries(histogram(value)), lambda e: {'count': e.value, 'item': e.key}))[:most],
  lambda e: json_array(e.item, e.count));
create temporary macro vendor_collate(text, collation_name) as text;
-- DuckDB's own text is the ISO form that these formats ask for.
create temporary macro to_varchar(value, format) as value::text;
