-- Databricks' functions, for one session. Those whose names DuckDB uses otherwise have a prefix.
create temporary macro vendor_current_user() as 'crawler@example.com';
create temporary macro vendor_current_catalog() as current_database();
create temporary macro current_metastore() as 'aws:eu-west-1:5a31ba44';
create temporary macro timestamp_millis(millis) as standin.main.instant(millis);
create temporary macro unix_millis(time) as epoch_ms(time);
create temporary macro unix_seconds(time) as floor(epoch(time))::bigint;
create temporary macro startswith(text, start) as starts_with(text, start);
create temporary macro endswith(text, ending) as ends_with(text, ending);
create temporary macro parse_json(text) as text::json;
create temporary macro vendor_to_json(value) as to_json(value)::text;
create temporary macro vendor_approx_count_distinct(value) as count(distinct value);
create temporary macro approx_percentile(value, fraction) as quantile_disc(value, fraction);
create temporary macro vendor_approx_top_k(value, most) as
  list_reverse_sort(list_transform(map_entries(histogram(value)), lambda e: {'count': e.value, 'item': e.key}))[:most];
