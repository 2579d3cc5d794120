insert into raw.customers
select n, given_name(n), family_name(n),
       if(roll(n, 'shouted', 25) = 0, upper(email_address(n)), email_address(n)),
       if(roll(n, 'has phone', 10) < 8, phone_number(n), null),
       roll(n, 'has phone', 10) < 5,
       if(roll(n, 'has birthday', 10) < 7, date '1950-01-01' + roll(n, 'born', 20000), null),
       roll(n, 'opt in', 10) < 6,
       timestamp '2021-01-01' + to_seconds(n * 45000 + roll(n, 'joined', 45000))
from range(1, 2001) numbers(n);

insert into raw.addresses
select n, 1 + (n - 1) % 2000,
       (1 + roll(n, 'house', 2400)) || ' '
           || pick(n, 'street', ['Alder', 'Canyon', 'Cedar', 'Juniper', 'Lake', 'Maple', 'Mill', 'Park', 'Ridge']) || ' '
           || pick(n, 'way', ['Street', 'Avenue', 'Road', 'Lane', 'Drive']),
       town[1], town[2], town[3] || digits(n, 'zip', 2),
       if(n <= 2000, date '2021-01-01', date '2024-01-01') + roll(n, 'moved', 700)
from (
    select n, pick(n, 'town', [
        ['Seattle', 'WA', '981'], ['Portland', 'OR', '972'], ['Denver', 'CO', '802'], ['Boise', 'ID', '837'],
        ['Missoula', 'MT', '598'], ['Burlington', 'VT', '054'], ['Salt Lake City', 'UT', '841']]) as town
    from range(1, 2301) numbers(n));

insert into raw.payment_cards
select n, n * 2, with_luhn_digit(body), upper(person_name(n * 2)),
       last_day(date '2026-01-01' + roll(n, 'expiry', 1500))
from (
    select n, pick(n, 'issuer', ['400000', '424242', '555555']) || digits(n, 'card', 9) as body
    from range(1, 901) numbers(n));

insert into raw.stores values
    (1, 'Web shop', 'Online', '2016-03-01'),
    (2, 'Seattle Waterfront', 'Pacific', '2012-05-12'),
    (3, 'Portland Eastside', 'Pacific', '2014-09-06'),
    (4, 'Denver Highlands', 'Mountain', '2017-04-22'),
    (5, 'Boise Riverside', 'Mountain', '2019-06-15'),
    (6, 'Missoula Downtown', 'Mountain', '2021-10-02'),
    (7, 'Burlington Lakefront', 'Northeast', '2023-05-20');

insert into raw.employees
select n, 1 + n % 7, person_name(5000 + n), mailbox(5000 + n) || '@staff.example.com',
       date '1965-01-01' + roll(n, 'staff born', 13500),
       if(n <= 7, 'Store manager', pick(n, 'job', ['Sales assistant', 'Sales assistant', 'Boot fitter', 'Stock keeper'])),
       if(n <= 7, 68000, 36000) + 250 * roll(n, 'salary', 60),
       date '2023-05-20' + roll(n, 'hired', 900)
from range(1, 85) numbers(n);

insert into raw.suppliers
select n,
       ['Alpen', 'Berg', 'Fels', 'Firn', 'Nord', 'Tal', 'Wald', 'Wind'][1 + n % 8]
           || ['werk GmbH', 'sport AG', 'textil KG'][1 + n % 3],
       person_name(6000 + n), email_address(6000 + n),
       german_iban('99' || digits(n, 'bank', 8) || digits(n, 'account', 8)),
       pick(n, 'terms', [14, 30, 30, 60])
from range(1, 25) numbers(n);

insert into raw.products
select n, upper(kind.category[1:3]) || '-' || (1000 + n),
       ['Ridgeline', 'Tarn', 'Scree', 'Alpenglow', 'Switchback', 'Timberline', 'Cirque', 'Basalt', 'Headwater', 'Larch']
           [1 + (n - 1) // 12] || ' ' || kind.item,
       kind.category, 1 + roll(n, 'supplier', 24), price - 0.05,
       round(price * (38 + roll(n, 'cost', 25)) / 100, 2),
       {weight_grams: 40 + 10 * roll(n, 'weight', 60), recyclable: roll(n, 'recyclable', 4) > 0}
from (
    select n, kind.*, kind.base_price + roll(n, 'price', kind.base_price) as price
    from range(1, 121) numbers(n)
    join (values
        (0, 'Tent', 'Camping', 220), (1, 'Sleeping Bag', 'Camping', 120), (2, 'Stove', 'Camping', 45),
        (3, 'Rain Jacket', 'Clothing', 110), (4, 'Fleece', 'Clothing', 50), (5, 'Wool Socks', 'Clothing', 12),
        (6, 'Hiking Boots', 'Footwear', 130), (7, 'Trail Shoes', 'Footwear', 85), (8, 'Daypack', 'Packs', 55),
        (9, 'Trekking Pack', 'Packs', 150), (10, 'Headlamp', 'Equipment', 25), (11, 'Water Filter', 'Equipment', 30)
    ) kind(slot, item, category, base_price) on kind.slot = n % 12) kind;

-- Two years of orders. Sales grow, and long-standing customers buy the most.
insert into raw.orders
select 100000 + n, 1 + least(roll(n, 'buyer', 2000), roll(n, 'other buyer', 2000)),
       if(roll(n, 'online', 10) < 4, 1, 2 + roll(n, 'store', 6)),
       case when roll(n, 'cancelled', 30) = 0 then 'cancelled'
            when n > 11960 then 'placed'
            when n > 11880 then 'shipped'
            else 'delivered' end,
       if(roll(n, 'has coupon', 6) = 0, pick(n, 'coupon', ['TRAIL10', 'WELCOME10', 'MEMBER10']), null),
       timestamp '2024-01-01' + to_seconds(cast(730 * 86400 * (n / 12000) ** 0.85 as bigint) + roll(n, 'second', 3000))
from range(1, 12001) numbers(n);

insert into raw.order_items
select order_id, line_number, product_id, pick(order_id * 10 + line_number, 'quantity', [1, 1, 1, 1, 2, 2, 3]),
       list_price, if(coupon_code is null, 0, 0.10)
from (
    select order_id, coupon_code, line_number, 1 + roll(order_id * 10 + line_number, 'product', 120) as product_id
    from raw.orders, range(1, 5) lines(line_number)
    where line_number <= 1 + roll(order_id, 'lines', 4))
join raw.products using (product_id)
order by order_id, line_number;

insert into raw.payments
select order_id + 400000, order_id, pick(order_id, 'method', ['card', 'card', 'card', 'wallet', 'gift card']),
       sum(round(quantity * unit_price * (1 - discount_rate), 2)),
       ordered_at + to_seconds(5 + roll(order_id, 'paid', 90))
from raw.orders join raw.order_items using (order_id)
where status <> 'cancelled'
group by order_id, ordered_at
order by order_id;

insert into raw.returns
select row_number() over (order by order_id, line_number), order_id, line_number,
       pick(order_id, 'reason', ['wrong size', 'wrong size', 'changed mind', 'faulty', 'arrived late']),
       round(quantity * unit_price * (1 - discount_rate), 2),
       ordered_at + to_days(3 + roll(order_id, 'returned after', 20))
from raw.orders join raw.order_items using (order_id)
where status = 'delivered' and roll(order_id * 10 + line_number, 'returned', 18) = 0;

insert into raw.web_events
select visit * 10 + step, cast(md5('visit' || visit) as uuid),
       if(roll(visit, 'signed in', 3) = 0, 1 + roll(visit, 'visitor', 2000), null),
       ['landing', 'search', 'product_view', 'add_to_cart', 'checkout'][step],
       documentation_ip(visit),
       json_object(
           'device', pick(visit, 'device', ['phone', 'phone', 'desktop', 'tablet']),
           'referrer', pick(visit, 'referrer', ['search', 'search', 'direct', 'newsletter', 'social']),
           'page', if(step = 3, '/products/' || (1 + roll(visit, 'viewed', 120)), '/')),
       timestamp '2025-10-01' + to_seconds(visit * 1560 + step * 60 + roll(visit * 10 + step, 'pause', 55))
from range(1, 5001) visits(visit), range(1, 6) steps(step)
where step <= 1 + least(roll(visit, 'depth', 5), roll(visit, 'patience', 7))
order by visit, step;

insert into raw.newsletter_import_2023
select n, person_name(7000 + n), email_address(7000 + n), date '2023-01-01' + roll(n, 'subscribed', 365)
from range(1, 401) numbers(n);
