-- The raw layer: copies of the shop's, the tills' and the back office's own tables.
create schema raw;

create table raw.customers (
    customer_id integer primary key,
    first_name varchar not null,
    last_name varchar not null,
    email varchar not null unique,
    phone varchar,
    phone_confirmed boolean not null default false,
    birth_date date,
    marketing_opt_in boolean not null default false,
    created_at timestamp not null
);
comment on table raw.customers is 'Everyone with a shop account, copied nightly from the web shop.';
comment on column raw.customers.email is 'The sign-in address, in whatever case it was typed.';
comment on column raw.customers.birth_date is 'Optional. Asked for when joining the loyalty scheme.';
comment on column raw.customers.marketing_opt_in is 'Whether the customer agreed to newsletters.';

create table raw.addresses (
    address_id integer primary key,
    customer_id integer not null references raw.customers (customer_id),
    street_address varchar not null,
    city varchar not null,
    state varchar not null,
    postal_code varchar not null,
    valid_from date not null
);
comment on table raw.addresses is 'Delivery addresses. A customer who moves gets a new row.';

create table raw.payment_cards (
    card_id integer primary key,
    customer_id integer not null references raw.customers (customer_id),
    card_number varchar not null,
    cardholder_name varchar not null,
    expires_on date not null
);
comment on table raw.payment_cards is 'Saved cards from the old checkout. Due to be replaced by tokens.';

create table raw.stores (
    store_id integer primary key,
    store_name varchar not null unique,
    region varchar not null,
    opened_on date not null
);
comment on table raw.stores is 'The shops, and the web shop as store 1.';

create table raw.employees (
    employee_id integer primary key,
    store_id integer not null references raw.stores (store_id),
    full_name varchar not null,
    work_email varchar not null unique,
    date_of_birth date not null,
    job_title varchar not null,
    annual_salary decimal(9, 2) not null,
    hired_on date not null
);
comment on table raw.employees is 'Current staff, from the payroll system.';
comment on column raw.employees.annual_salary is 'Gross, in US dollars.';

create table raw.suppliers (
    supplier_id integer primary key,
    company_name varchar not null,
    contact_name varchar not null,
    contact_email varchar not null,
    iban varchar not null,
    payment_terms_days smallint not null default 30
);
comment on table raw.suppliers is 'The makers we buy from, and how to pay them.';

create table raw.products (
    product_id integer primary key,
    sku varchar not null unique,
    product_name varchar not null,
    category varchar not null,
    supplier_id integer not null references raw.suppliers (supplier_id),
    list_price decimal(8, 2) not null,
    unit_cost decimal(8, 2) not null,
    packaging struct(weight_grams integer, recyclable boolean)
);
comment on table raw.products is 'The range, one row for each stock-keeping unit.';
comment on column raw.products.unit_cost is 'What we pay the supplier, freight included.';

create table raw.orders (
    order_id bigint primary key,
    customer_id integer not null references raw.customers (customer_id),
    store_id integer not null references raw.stores (store_id),
    status varchar not null default 'placed',
    coupon_code varchar,
    ordered_at timestamp not null
);
comment on table raw.orders is 'Order headers from the web shop and the tills.';
comment on column raw.orders.status is 'One of placed, shipped, delivered and cancelled.';
comment on column raw.orders.ordered_at is 'In UTC.';

create table raw.order_items (
    order_id bigint not null references raw.orders (order_id),
    line_number smallint not null,
    product_id integer not null references raw.products (product_id),
    quantity smallint not null,
    unit_price decimal(8, 2) not null,
    discount_rate decimal(3, 2) not null default 0,
    primary key (order_id, line_number)
);
comment on table raw.order_items is 'What each order held, at the price of the day.';
comment on column raw.order_items.discount_rate is 'A fraction: 0.10 is ten per cent off.';

create table raw.payments (
    payment_id bigint primary key,
    order_id bigint not null references raw.orders (order_id),
    method varchar not null,
    amount decimal(10, 2) not null,
    paid_at timestamp not null
);
comment on table raw.payments is 'Settled payments, as the payment provider reports them.';

create table raw.returns (
    return_id bigint primary key,
    order_id bigint not null,
    line_number smallint not null,
    reason varchar not null,
    refund_amount decimal(10, 2) not null,
    returned_at timestamp not null,
    foreign key (order_id, line_number) references raw.order_items (order_id, line_number)
);
comment on table raw.returns is 'Order lines that came back, and what was refunded.';

create table raw.web_events (
    event_id bigint primary key,
    visit_id uuid not null,
    customer_id integer,
    event_type varchar not null,
    ip_address varchar not null,
    properties json,
    occurred_at timestamp not null
);
comment on table raw.web_events is 'The web shop''s click stream.';
comment on column raw.web_events.customer_id is 'Null until the visitor signs in.';
comment on column raw.web_events.properties is 'Device, referrer and page, as the tracker sent them.';

-- Undocumented and badly named on purpose: only its values show what it holds.
create table raw.newsletter_import_2023 (c1 integer, c2 varchar, c3 varchar, c4 date);
