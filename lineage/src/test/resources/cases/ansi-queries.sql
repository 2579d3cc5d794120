-- table: orders id customer_id amount status placed_at
-- table: customers id name email manager_id

-- case: roles and masking
SELECT c.name, lower(c.email) AS mail, md5(c.email) AS token, count(c.email) AS mails, max(o.amount) AS top, count(*) AS n,
       CASE WHEN o.status = 'paid' THEN o.amount END AS paid, o.amount > 5 AS large
FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.placed_at > DATE '2020-01-01' GROUP BY 1, mail ORDER BY top
--> query reads customers, orders
-->   name < customers.name
-->   mail < f(customers.email)
-->   token < #f(customers.email)
-->   mails < #agg(customers.email)
-->   top < agg(orders.amount)
-->   n
-->   paid < #f(orders.status), f(orders.amount)
-->   large < #f(orders.amount)
-->   [filter] orders.placed_at
-->   [join] customers.id, orders.customer_id
-->   [group] customers.email, customers.name
-->   [sort] orders.amount

-- case: filters are inherited from CTEs and subqueries
WITH paid AS (SELECT customer_id, amount FROM orders WHERE status = 'paid')
SELECT total FROM (SELECT sum(amount) AS total FROM paid GROUP BY customer_id) t
WHERE EXISTS (SELECT * FROM customers WHERE email IS NULL)
--> query reads customers, orders
-->   total < agg(orders.amount)
-->   [filter] customers.email, orders.status
-->   [group] orders.customer_id

-- case: a recursive CTE passes values around until nothing is new
WITH RECURSIVE walk (a, b, c) AS (SELECT id, name, email FROM customers UNION ALL SELECT b, c, a FROM walk) SELECT a FROM walk
--> query reads customers
-->   a < customers.email, customers.id, customers.name

-- case: a CTE hides a table only after its own definition
WITH orders AS (SELECT amount * 2 AS doubled FROM orders) SELECT doubled FROM orders
--> query reads orders
-->   doubled < f(orders.amount)

-- case: set operations line up by position, and EXCEPT only filters
SELECT id AS key FROM orders UNION SELECT manager_id FROM customers EXCEPT SELECT banned FROM blocklist ORDER BY key
--> query reads blocklist, customers, orders
-->   key < customers.manager_id, orders.id
-->   [filter] blocklist.banned
-->   [sort] customers.manager_id, orders.id

-- case: USING merges its columns and puts them first
SELECT * FROM orders JOIN customers USING (id)
--> query reads customers, orders
-->   id < customers.id, orders.id
-->   customer_id < orders.customer_id
-->   amount < orders.amount
-->   status < orders.status
-->   placed_at < orders.placed_at
-->   name < customers.name
-->   email < customers.email
-->   manager_id < customers.manager_id
-->   [join] customers.id, orders.id

-- case: the merged column of a left join is the left one
SELECT id FROM orders NATURAL LEFT JOIN customers
--> query reads customers, orders
-->   id < orders.id
-->   [join] customers.id, orders.id

-- case: a name in two known tables is ambiguous
SELECT id, amount FROM orders, customers
--> query reads customers, orders
-->   id < one of (customers.id, orders.id)
-->   amount < orders.amount

-- case: a name that two unknown tables could hold is ambiguous
SELECT total, a.k, k AS again FROM a JOIN b ON a.k = b.other
--> query reads a, b
-->   total < one of (a.total, b.total)
-->   k < a.k
-->   again < a.k
-->   [join] a.k, b.other

-- case: a known column wins over an unknown table
SELECT amount, colour FROM orders JOIN paints ON 1 = 1
--> query reads orders, paints
-->   amount < orders.amount
-->   colour < paints.colour

-- case: a real column wins over a lateral alias
SELECT amount * 2 AS status, status AS original, amount + 1 AS more, more * 2 AS most FROM orders
--> query reads orders
-->   status < f(orders.amount)
-->   original < orders.status
-->   more < f(orders.amount)
-->   most < f(orders.amount)

-- case: windows, named and built on each other
SELECT lag(amount, 1) OVER w2 AS previous, rank() OVER (w1 ORDER BY amount ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS place
FROM orders WINDOW w1 AS (PARTITION BY customer_id), w2 AS (w1 ORDER BY placed_at DESC NULLS LAST)
--> query reads orders
-->   previous < #f(orders.customer_id), #f(orders.placed_at), f(orders.amount)
-->   place < #f(orders.amount), #f(orders.customer_id)

-- case: a correlated subquery
SELECT name, (SELECT max(amount) FROM orders WHERE customer_id = c.id) AS top FROM customers c
--> query reads customers, orders
-->   name < customers.name
-->   top < agg(orders.amount)
-->   [filter] customers.id, orders.customer_id

-- case: names are followed through stars over unknown tables
WITH x AS (SELECT *, 1 AS one FROM a UNION ALL SELECT *, 2 FROM b) SELECT k, x.* FROM x
--> query reads a, b
-->   k < a.k, b.k
-->   * < a.*, b.*
-->   one

-- case: keywords as names
SELECT t.from, t.select AS order, value, key, "end", offset, left(user, 1) first, CASE WHEN end > start THEN rows END AS range FROM t limit 1
--> query reads t
-->   from < t.from
-->   order < t.select
-->   value < t.value
-->   key < t.key
-->   end < t.end
-->   offset < t.offset
-->   first < f(t.user)
-->   range < #f(t.end), #f(t.start), f(t.rows)

-- case: SQLite's stored view text
CREATE VIEW IF NOT EXISTS [Big Orders] (`No`, total) AS SELECT [O].[ID], `Amount` FROM ORDERS AS o NOT INDEXED WHERE status GLOB 'p*' AND placed_at NOTNULL AND id IS NOT customer_id
--> create_view writes big orders reads orders
-->   no < orders.id
-->   total < orders.amount
-->   [filter] orders.customer_id, orders.id, orders.placed_at, orders.status

-- case: joins that nest without parentheses
SELECT a.x FROM a LEFT JOIN b JOIN c ON b.k = c.k ON a.k = c.j JOIN d JOIN e ON d.k = e.k ON d.k = a.k
--> query reads a, b, c, d, e
-->   x < a.x
-->   [join] a.k, b.k, c.j, c.k, d.k, e.k

-- case: an expression that is not understood stays opaque
SELECT id, frobnicate(amount SIDEWAYS 3, status) AS odd FROM orders
--> query reads orders partial: an expression was not understood
-->   id < orders.id
-->   odd < f(orders.amount), f(orders.status)

-- case: a query that is not understood still gives its tables
INSERT INTO report SELECT id FROM orders o o o JOIN customers ON 1 = 1
--> insert writes report reads customers, orders partial: a query was not understood, so only its tables are reported
-->   *

-- case: a bad statement fails alone
SELEKT 1; SELECT (1; SELECT id FROM orders; SELECT 'open
--> other failed: not a known kind of statement
--> other failed: brackets do not match
--> query reads orders
-->   id < orders.id
--> other failed: a quote or comment is not closed
