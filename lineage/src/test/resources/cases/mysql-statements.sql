-- case: a dump's view
/*!50001 CREATE ALGORITHM=UNDEFINED */ /*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
/*!50001 VIEW `v` AS select `t`.`a` AS `a`, group_concat(distinct `t`.`b` order by `t`.`c` separator ',') 'all', convert(d using utf8) d
from `t` force index (i) where d > now() - interval 1 day group by `t`.`a` with rollup */; # done
--> create_view writes v reads t
-->   a < t.a
-->   all < #agg(t.c), agg(t.b)
-->   d < f(t.d)
-->   [filter] t.d
-->   [group] t.a

-- case: upserts and multi-table changes
USE shop;
INSERT IGNORE INTO totals (k, n) SELECT k, amount FROM sales s ON DUPLICATE KEY UPDATE n = n + VALUES(n);
UPDATE a JOIN b USING (k) SET a.x = b.y, b.seen = 1 ORDER BY a.k LIMIT 5;
DELETE x FROM other.a x LEFT JOIN b ON x.k = b.k WHERE b.k IS NULL;
REPLACE INTO c SET v = (SELECT max(y) FROM b); RENAME TABLE a TO old, fresh TO a
--> set
--> insert writes shop.totals reads shop.sales
-->   k < shop.sales.k
-->   n < f(shop.sales.amount), f(shop.totals.n)
--> update writes shop.a, shop.b
-->   shop.a.x < shop.b.y
-->   shop.a.[join] shop.a.k, shop.b.k
-->   shop.a.[sort] shop.a.k
-->   shop.b.seen
-->   shop.b.[join] shop.a.k, shop.b.k
-->   shop.b.[sort] shop.a.k
--> delete writes other.a reads shop.b
-->   [filter] shop.b.k
-->   [join] other.a.k, shop.b.k
--> insert writes shop.c reads shop.b
-->   v < agg(shop.b.y)
--> rename shop.a to shop.old, shop.fresh to shop.a

-- case: a procedure between delimiters
DELIMITER $$
CREATE PROCEDURE p(IN cutoff INT)
BEGIN
  DECLARE done INT DEFAULT 0;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = 1;
  work: LOOP
    INSERT INTO b SELECT x, cutoff AS c FROM a;
    IF done THEN LEAVE work; END IF;
  END LOOP work;
END$$
DELIMITER ;
SELECT j.n FROM t, JSON_TABLE(t.doc, '$[*]' COLUMNS (n INT PATH '$.n')) j
--> other
--> insert in routine writes b reads a
-->   x < a.x
-->   c
--> query reads t
-->   n < f(t.doc)
