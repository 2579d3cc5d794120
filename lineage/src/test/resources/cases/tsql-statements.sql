-- case: a procedure without semicolons
CREATE OR ALTER PROCEDURE dbo.load @since date = NULL AS
BEGIN
  SET NOCOUNT ON
  DECLARE @n int
  IF OBJECT_ID('tempdb..#w') IS NOT NULL DROP TABLE #w
  SELECT TOP (10) id, total = CONVERT(decimal(9, 2), amount), DATEADD(dd, 1, day) [next day] INTO #w FROM dbo.orders WITH (NOLOCK) WHERE day > @since
  BEGIN TRY
    INSERT INTO dbo.facts SELECT * FROM #w
    UPDATE f SET f.total += w.total FROM dbo.facts f JOIN #w w ON w.id = f.id
  END TRY
  BEGIN CATCH
    EXEC('DELETE FROM dbo.facts')
  END CATCH
END
GO
SELECT a FROM db..t
--> other
--> set in routine
--> drop in routine drops #w
--> create_table temporary in routine writes #w reads dbo.orders
-->   id < dbo.orders.id
-->   total < f(dbo.orders.amount)
-->   next day < f(dbo.orders.day)
-->   [filter] dbo.orders.day
--> insert in routine writes dbo.facts reads #w
-->   id < #w.id
-->   total < #w.total
-->   next day < #w.next day
--> update in routine writes dbo.facts reads #w
-->   total < f(#w.total), f(dbo.facts.total)
-->   [join] #w.id, dbo.facts.id
--> delete in routine writes dbo.facts
--> query reads db.dbo.t
-->   a < db.dbo.t.a

-- case: MERGE with OUTPUT
MERGE dim WITH (HOLDLOCK) AS d USING (SELECT k, v FROM src) AS s (k, w) ON d.k = s.k
WHEN NOT MATCHED BY TARGET THEN INSERT (k, v) VALUES (k, w) WHEN NOT MATCHED BY SOURCE THEN DELETE
OUTPUT $action, inserted.k INTO audit (what, k);
--> merge writes audit, dim reads dim, src
-->   dim.k < src.k
-->   dim.v < src.v
-->   dim.[join] dim.k, src.k
-->   audit.what
-->   audit.k < dim.k

-- case: APPLY, XML and PIVOT
SELECT o.id, x.top1, s.value, STUFF((SELECT ',' + n.name FROM names n FOR XML PATH(''), TYPE).value('.', 'varchar(max)'), 1, 1, '') AS names
FROM orders o OUTER APPLY (SELECT TOP 1 l.price AS top1 FROM lines l WHERE l.id = o.id ORDER BY l.price) x CROSS APPLY STRING_SPLIT(o.tags, ',') s;
SELECT k, [1] AS jan FROM (SELECT k, m, v FROM t) s PIVOT (SUM(v) FOR m IN ([1], [2])) p
--> query reads lines, names, orders
-->   id < orders.id
-->   top1 < lines.price
-->   value < f(orders.tags)
-->   names < f(names.name)
-->   [filter] lines.id, orders.id
-->   [sort] lines.price
--> query reads t
-->   k < t.k
-->   jan < agg(t.v)
-->   [group] t.k, t.m

-- case: changing rows through a CTE
WITH d AS (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY at) AS rn FROM dbo.t) DELETE FROM d WHERE rn > 1
--> delete writes dbo.t reads dbo.t
-->   [filter] dbo.t.at, dbo.t.k

-- case: table variables and renames
DECLARE @t TABLE (a int, b int); INSERT @t SELECT x, y FROM s; SELECT * FROM @t; EXEC sp_rename 'dbo.old', 'new'
--> create_table temporary writes @t
-->   a
-->   b
--> insert writes @t reads s
-->   a < s.x
-->   b < s.y
--> query reads @t
-->   a < @t.a
-->   b < @t.b
--> rename dbo.old to dbo.new

-- case: a trigger's rows are not a table
CREATE TRIGGER audit ON t AFTER INSERT, UPDATE AS INSERT INTO log SELECT CASE -u.n WHEN 1 THEN i.a END AS a FROM inserted i JOIN u ON i.k = u.k
--> other
--> insert in routine writes log reads u
-->   a < #f(u.n)
-->   [join] u.k
