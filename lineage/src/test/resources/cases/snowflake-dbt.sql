-- table: raw.shop.orders id user_id order_date status _loaded_at
-- table: raw.shop.payments id order_id method amount

-- case: a staging view
create or replace  secure view dw.staging.stg_orders copy grants
  (order_id comment 'key', customer_id, status)
  comment = 'as select' as (
    with source as (select * from raw.shop.orders),
    renamed as (select id as order_id, user_id as customer_id, upper(status)::varchar(20) as status, from source)
    select * from renamed
  )
/* {"app": "dbt", "node_id": "model.shop.stg_orders"} */;
--> create_view replacing writes dw.staging.stg_orders reads raw.shop.orders
-->   order_id < raw.shop.orders.id
-->   customer_id < raw.shop.orders.user_id
-->   status < f(raw.shop.orders.status)

-- case: a clustered table with a surrogate key and a CTE named final
create or replace transient table dw.marts.orders cluster by (order_date) as (select * from (
with payments as (
    select order_id, sum(case when method = 'card' then amount else 0 end) as card, listagg(distinct method, ',') within group (order by id) as methods
    from raw.shop.payments group by all
), final as (
    select md5(cast(coalesce(cast(o.id as TEXT), '_null_') || '-' as TEXT)) as sk, o.order_date,
           datediff(day, o.order_date, current_date()) as age, p.* exclude order_id
    from raw.shop.orders o left join payments p on o.id = p.order_id
    qualify row_number() over (partition by o.id order by _loaded_at desc) = 1
) select * from final) order by (order_date));
--> create_table replacing writes dw.marts.orders reads raw.shop.orders, raw.shop.payments
-->   sk < #f(raw.shop.orders.id)
-->   order_date < raw.shop.orders.order_date
-->   age < f(raw.shop.orders.order_date)
-->   card < #agg(raw.shop.payments.method), agg(raw.shop.payments.amount)
-->   methods < #agg(raw.shop.payments.id), agg(raw.shop.payments.method)
-->   [filter] raw.shop.orders._loaded_at, raw.shop.orders.id
-->   [join] raw.shop.orders.id, raw.shop.payments.order_id
-->   [group] raw.shop.payments.order_id
-->   [sort] raw.shop.orders.order_date

-- case: an incremental model merges a temporary view
create or replace temporary view dw.marts.f__dbt_tmp as (
  select id, status from raw.shop.orders where _loaded_at > (select max(seen) from dw.marts.f));
begin;
merge into dw.marts.f as DBT_INTERNAL_DEST using dw.marts.f__dbt_tmp as DBT_INTERNAL_SOURCE
  on ((DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id))
when matched then update set "ID" = DBT_INTERNAL_SOURCE."ID", "STATUS" = DBT_INTERNAL_SOURCE."STATUS"
when not matched then insert ("ID", "STATUS") values ("ID", "STATUS");
commit;
drop view if exists dw.marts.f__dbt_tmp cascade;
--> create_view temporary replacing writes dw.marts.f__dbt_tmp reads dw.marts.f, raw.shop.orders
-->   id < raw.shop.orders.id
-->   status < raw.shop.orders.status
-->   [filter] dw.marts.f.seen, raw.shop.orders._loaded_at
--> transaction
--> merge writes dw.marts.f reads dw.marts.f__dbt_tmp
-->   id < dw.marts.f__dbt_tmp.id
-->   status < dw.marts.f__dbt_tmp.status
-->   [join] dw.marts.f.id, dw.marts.f__dbt_tmp.id
--> transaction
--> drop drops dw.marts.f__dbt_tmp

-- case: delete and insert
delete from dw.m.f as dest where (id) in (select distinct id from dw.m.f__dbt_tmp as src);
insert into dw.m.f ("ID", "TOTAL") (select "ID", "AMOUNT" from dw.m.f__dbt_tmp);
--> delete writes dw.m.f reads dw.m.f__dbt_tmp
-->   [filter] dw.m.f.id, dw.m.f__dbt_tmp.id
--> insert writes dw.m.f reads dw.m.f__dbt_tmp
-->   id < dw.m.f__dbt_tmp.id
-->   total < dw.m.f__dbt_tmp.amount

-- case: a snapshot
merge into snap as d using staged as s on s.dbt_scd_id = d.dbt_scd_id
when matched and d.dbt_valid_to is null and s.dbt_change_type in ('update', 'delete') then update set dbt_valid_to = s.dbt_valid_to
when not matched and s.dbt_change_type = 'insert' then insert (id) values (id)
--> merge writes snap reads staged
-->   dbt_valid_to < staged.dbt_valid_to
-->   id < staged.id
-->   [filter] snap.dbt_valid_to, staged.dbt_change_type
-->   [join] snap.dbt_scd_id, staged.dbt_scd_id

-- case: a date spine
with p as (select 0 as n union all select 1), days as (
  select dateadd(day, row_number() over (order by 1) - 1, (select min(order_date) from raw.shop.orders)) as day from p p0 cross join p p1)
select day, date_trunc(month, day) as month, last_day(day, week) as week_end, extract(year from day) as year from days
--> query reads raw.shop.orders
-->   day < agg(raw.shop.orders.order_date)
-->   month < agg(raw.shop.orders.order_date)
-->   week_end < agg(raw.shop.orders.order_date)
-->   year < agg(raw.shop.orders.order_date)
