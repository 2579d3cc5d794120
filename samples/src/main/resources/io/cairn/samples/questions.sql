-- What analysts ask, the most common first, with mart as their schema.
select p.category, sum(f.revenue) as revenue
from fact_sales f
join dim_product p on p.product_id = f.product_id
where f.order_date >= date '2025-10-01'
group by p.category
order by revenue desc;

select store_name, sum(revenue) / sum(orders) as average_order from daily_revenue group by store_name;

select c.state, count(distinct f.customer_id) as buyers, sum(f.revenue) as revenue
from mart.fact_sales f
join mart.dim_customer c on c.customer_id = f.customer_id
group by c.state;

select tier, count(*) as customers, avg(lifetime_value) as average_value from customer_lifetime_value group by tier;

select * from top_products where category = 'Footwear' order by category_rank limit 10;

with first_orders as (
    select customer_id, min(order_date) as first_order_date from fact_sales group by customer_id
)
select date_trunc('quarter', o.first_order_date) as cohort, avg(v.orders) as orders
from first_orders o
join customer_lifetime_value v on v.customer_id = o.customer_id
group by 1
order by 1;

select referrer, device, avg(converted) as conversion from staging.stg_web_visits group by referrer, device;

select recipient, full_name from campaign_audience where tier = 'gold' and last_order_date < date '2025-09-01';

select p.product_name, r.reason, count(*) as returned
from raw.returns r
join raw.order_items i on i.order_id = r.order_id and i.line_number = r.line_number
join dim_product p on p.product_id = i.product_id
group by p.product_name, r.reason
order by returned desc
limit 20;

select cast(moved_at as date) as moved_on, sum(amount) as net_cash from staging.stg_cash_movements group by 1;

select o.order_id, o.status, o.ordered_at
from raw.orders o
join raw.customers c on c.customer_id = o.customer_id
where c.last_name = 'Okafor' and c.phone = '+1 503-555-0142';

select s.store_name, count(*) as staff, sum(e.annual_salary) as payroll
from raw.employees e
join raw.stores s on s.store_id = e.store_id
group by s.store_name;
