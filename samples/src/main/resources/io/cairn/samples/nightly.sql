-- The nightly job. It builds the marts when the warehouse is generated, and appears in the query log each night.
truncate mart.dim_product;

insert into mart.dim_product (product_id, sku, product_name, category, supplier_name, list_price, margin_rate)
select product_id, sku, product_name, category, supplier_name, list_price, (list_price - unit_cost) / list_price
from staging.stg_products;

truncate mart.fact_sales;

insert into mart.fact_sales
select l.order_id, l.line_number, l.order_date, l.customer_id, l.store_id, l.product_id, l.quantity,
       l.net_amount - l.refund_amount, l.quantity * p.unit_cost
from staging.stg_order_lines l
join staging.stg_products p on p.product_id = l.product_id;

create or replace table mart.dim_customer__new as
select customer_id, full_name, email, phone, extract(year from birth_date) as birth_year, city, state, joined_on
from staging.stg_customers;

drop table if exists mart.dim_customer;

alter table mart.dim_customer__new rename to dim_customer;

comment on table mart.dim_customer is 'One row for each customer, as of last night.';

create or replace table mart.daily_revenue as
select f.order_date, s.store_name, s.region, count(distinct f.order_id) as orders, sum(f.revenue) as revenue,
       sum(f.revenue - f.cost) as gross_profit
from mart.fact_sales f
join raw.stores s on s.store_id = f.store_id
group by f.order_date, s.store_name, s.region;

comment on table mart.daily_revenue is 'Revenue and gross profit by day and store. Feeds the morning dashboard.';

create temporary table customer_totals as
select customer_id, count(distinct order_id) as orders, sum(revenue) as revenue, max(order_date) as last_order_date
from mart.fact_sales
group by customer_id;

create temporary table customer_visits as
select customer_id, count(*) as visits
from staging.stg_web_visits
where customer_id is not null
group by customer_id;

create or replace table mart.customer_lifetime_value as
select c.customer_id, c.email, t.orders, t.revenue as lifetime_value, t.last_order_date,
       coalesce(v.visits, 0) as web_visits,
       case when t.revenue >= 6000 then 'gold' when t.revenue >= 2500 then 'silver' else 'bronze' end as tier
from mart.dim_customer c
join customer_totals t on t.customer_id = c.customer_id
left join customer_visits v on v.customer_id = c.customer_id;

comment on table mart.customer_lifetime_value is 'What each customer has spent so far, and their loyalty tier.';

drop table customer_totals;

drop table customer_visits;
