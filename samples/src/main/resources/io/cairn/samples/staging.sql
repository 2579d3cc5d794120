-- The staging layer: views that clean and join the raw tables.
create schema staging;

create view staging.stg_customers as
with ranked_addresses as (
    select customer_id, city, state, postal_code,
           row_number() over (partition by customer_id order by valid_from desc) as recency
    from raw.addresses
)
select c.customer_id, c.first_name || ' ' || c.last_name as full_name, lower(c.email) as email, c.phone,
       c.birth_date, a.city, a.state, a.postal_code, c.marketing_opt_in, cast(c.created_at as date) as joined_on
from raw.customers c
left join ranked_addresses a on a.customer_id = c.customer_id and a.recency = 1;
comment on view staging.stg_customers is 'Customers with a tidy e-mail address and their latest town.';

create view staging.stg_products as
select p.product_id, p.sku, p.product_name, p.category, s.company_name as supplier_name, p.list_price, p.unit_cost
from raw.products p
join raw.suppliers s on s.supplier_id = p.supplier_id;
comment on view staging.stg_products is 'Products with the name of their supplier.';

create view staging.stg_order_lines as
select o.order_id, i.line_number, o.customer_id, o.store_id, i.product_id, cast(o.ordered_at as date) as order_date,
       i.quantity, round(i.quantity * i.unit_price * (1 - i.discount_rate), 2) as net_amount,
       coalesce(r.refund_amount, 0) as refund_amount
from raw.orders o
join raw.order_items i on i.order_id = o.order_id
left join raw.returns r on r.order_id = i.order_id and r.line_number = i.line_number
where o.status <> 'cancelled';
comment on view staging.stg_order_lines is 'Lines of orders that were not cancelled, with discounts and refunds.';
comment on column staging.stg_order_lines.net_amount is 'After discount, before refunds.';

create view staging.stg_cash_movements as
select order_id, 'payment' as movement, amount, paid_at as moved_at from raw.payments
union all
select order_id, 'refund', -refund_amount, returned_at from raw.returns;
comment on view staging.stg_cash_movements is 'Money in and out. Refunds are negative.';

create view staging.stg_web_visits as
select visit_id, max(customer_id) as customer_id, min(ip_address) as ip_address,
       min(json_extract_string(properties, '$.device')) as device,
       min(json_extract_string(properties, '$.referrer')) as referrer,
       min(occurred_at) as started_at, count(*) as events,
       max(case when event_type = 'checkout' then 1 else 0 end) as converted
from raw.web_events
group by visit_id;
comment on view staging.stg_web_visits is 'The click stream, one row for each visit.';

create view staging.stg_subscribers as
with everyone as (
    select email, full_name, joined_on as subscribed_on from staging.stg_customers where marketing_opt_in
    union all
    select lower(c3), c2, c4 from raw.newsletter_import_2023
)
select email, min(full_name) as full_name, min(subscribed_on) as subscribed_on
from everyone
group by email;
comment on view staging.stg_subscribers is 'Who may be sent the newsletter: customers who agreed, and the old list.';
