-- The mart tables that the nightly job empties and fills. It creates the others itself.
create schema mart;

create table mart.dim_product (
    product_id integer primary key,
    sku varchar not null,
    product_name varchar not null,
    category varchar not null,
    supplier_name varchar not null,
    list_price decimal(8, 2) not null,
    margin_rate decimal(4, 3) not null
);
comment on table mart.dim_product is 'One row for each product.';
comment on column mart.dim_product.margin_rate is 'The share of the list price that is left after cost.';

create table mart.fact_sales (
    order_id bigint not null,
    line_number smallint not null,
    order_date date not null,
    customer_id integer not null,
    store_id integer not null,
    product_id integer not null,
    quantity smallint not null,
    revenue decimal(12, 2) not null,
    cost decimal(12, 2) not null,
    primary key (order_id, line_number)
);
comment on table mart.fact_sales is 'One row for each order line sold. Start here for any question about revenue.';
comment on column mart.fact_sales.revenue is 'In US dollars, after discounts and refunds.';
comment on column mart.fact_sales.cost is 'Quantity times the product''s current unit cost.';
