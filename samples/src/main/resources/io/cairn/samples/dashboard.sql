-- What the morning dashboard asks, with mart as its schema.
select order_date, sum(revenue) as revenue, sum(gross_profit) as gross_profit
from daily_revenue
group by order_date
order by order_date desc
limit 30;

select region, sales_month, growth_rate from monthly_growth where sales_month >= date '2025-01-01';

select category, product_name, revenue from top_products where category_rank <= 3;
