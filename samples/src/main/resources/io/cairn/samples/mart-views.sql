create view mart.top_products as
with product_sales as (
    select product_id, sum(quantity) as units, sum(revenue) as revenue
    from mart.fact_sales
    group by product_id
)
select p.category, p.product_name, s.units, s.revenue,
       rank() over (partition by p.category order by s.revenue desc) as category_rank
from product_sales s
join mart.dim_product p on p.product_id = s.product_id;
comment on view mart.top_products is 'Products ranked by revenue within their category.';

create view mart.monthly_growth as
with monthly as (
    select region, date_trunc('month', order_date) as sales_month, sum(revenue) as revenue
    from mart.daily_revenue
    group by region, date_trunc('month', order_date)
)
select region, sales_month, revenue,
       revenue / lag(revenue) over (partition by region order by sales_month) - 1 as growth_rate
from monthly;
comment on view mart.monthly_growth is 'Each region''s revenue against the month before.';

create view mart.campaign_audience as
select s.email as recipient, s.full_name, coalesce(v.tier, 'prospect') as tier, v.last_order_date
from staging.stg_subscribers s
left join mart.customer_lifetime_value v on v.email = s.email;
comment on view mart.campaign_audience is 'The list that is exported to the newsletter service.';
