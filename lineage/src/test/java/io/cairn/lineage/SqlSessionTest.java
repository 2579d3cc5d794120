package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SqlSessionTest {
    private static final Defaults DEFAULTS = Defaults.of("db", "public");
    private static final TableName PEOPLE = TableName.of("db", "public", "people");

    private final SqlAnalyzer analyzer = SqlAnalyzer.create();
    private final Map<TableName, List<String>> tables = new HashMap<>();
    private final SqlSession session = open(DEFAULTS);

    @Test
    void aCacheHitShowsItsOwnLiterals() {
        StatementLineage first = only("SELECT name || 'Ada' AS n FROM people WHERE id IN (1, 2, 3)");
        StatementLineage second = only("SELECT name  ||  'Bob' AS n /* Bob's */ FROM people\nWHERE id IN (4)");

        assertThat(second.fingerprint()).isEqualTo(first.fingerprint()).hasSize(32);
        assertThat(columns(second).get(0).expression().asWritten()).isEqualTo("name  ||  'Bob'");
        assertThat(columns(second).get(0).sources().get(0).expression().scrubbed())
                .isEqualTo("name || ?");
        assertThat(first.scrubbedText())
                .isEqualTo(second.scrubbedText())
                .isEqualTo("SELECT name || ? AS n FROM people WHERE id IN (?)");
    }

    @Test
    void fingerprintsIgnoreCaseAndRowCountsButNotNames() {
        String fingerprint =
                only("insert into people values (1, 'a'), (2, null)").fingerprint();

        assertThat(only("INSERT INTO People VALUES ($1, $2)").fingerprint()).isEqualTo(fingerprint);
        assertThat(only("INSERT INTO pets VALUES ($1, $2)").fingerprint()).isNotEqualTo(fingerprint);
    }

    @Test
    void literalsThatNameThingsAreNotShared() {
        for (String column : List.of("a", "b", "a", "b")) {
            StatementLineage statement =
                    only("SELECT a, b FROM identifier('t" + column + "') ORDER BY " + (column.equals("a") ? 1 : 2));

            assertThat(statement.targets().get(0).indirect())
                    .map(key -> key.column().toString())
                    .containsExactly("db.public.t" + column + "." + column);
        }
    }

    @Test
    void failedStatementsAreScrubbedToo() {
        assertThat(only("FROB 'secret' 42 $$secret$$ -- secret\n E'it\\'s' 'secret")
                        .scrubbedText())
                .isEqualTo("FROB ? ? ? ? ?");
    }

    @Test
    void textThatSqliteTakesForAStringIsScrubbed() {
        String sql = """
                INSERT INTO "t" ("a") VALUES ("Ada"), (upper("Bob"));
                SELECT "a" FROM "t" WHERE "a" = "Ada" OR "a" IN ("Bob", "Cy") OR "t"."a" = "t"."b";
                SELECT 1 WHERE 1 IN (SELECT "a" FROM "t")
                """;

        assertThat(open(Dialect.ANSI, DEFAULTS).analyze(sql))
                .map(StatementLineage::scrubbedText)
                .containsExactly(
                        "INSERT INTO \"t\" (\"a\") VALUES (?), (upper(?))",
                        "SELECT \"a\" FROM \"t\" WHERE \"a\" = ? OR \"a\" IN (?, ?) OR \"t\".\"a\" = \"t\".\"b\"",
                        "SELECT ? WHERE ? IN (SELECT \"a\" FROM \"t\")");
    }

    @Test
    void duckDbAndSqliteFindTemporaryTablesUnderTemp() {
        for (Dialect dialect : List.of(Dialect.DUCKDB, Dialect.ANSI)) {
            List<StatementLineage> statements = open(dialect, DEFAULTS)
                    .analyze("CREATE TEMP TABLE t (x int); SELECT * FROM temp.t; SELECT * FROM temp.other");

            assertThat(statements.get(1).temporaryTables())
                    .isEqualTo(statements.get(0).temporaryTables())
                    .hasSize(1);
            assertThat(statements.get(2).temporaryTables()).isEmpty();
        }
    }

    @Test
    void theCacheFollowsSchemasDefaultsAndSessionTables() {
        String sql = "SELECT * FROM people";
        assertThat(columns(only(sql))).map(OutputColumn::name).containsExactly("*");

        tables.put(PEOPLE, List.of("Id", "name"));
        assertThat(columns(only(sql))).map(OutputColumn::name).containsExactly("Id", "name");
        assertThat(open(Defaults.of("db", "hr")).analyze(sql).get(0).reads())
                .containsExactly(TableName.of("db", "hr", "people"));

        List<StatementLineage> elsewhere = open(DEFAULTS).analyze("CREATE TEMP TABLE people (x int); " + sql);
        assertThat(columns(elsewhere.get(1))).map(OutputColumn::name).containsExactly("x");
        assertThat(elsewhere.get(1).temporaryTables()).containsExactly(TableName.of("db", "pg_temp", "people"));
        assertThat(columns(only(sql))).map(OutputColumn::position).containsExactly(0, 1);
    }

    @Test
    void aTinyCacheGivesTheSameAnswers() {
        SqlSession cramped =
                SqlAnalyzer.withCacheSize(64_000).openSession(Dialect.POSTGRES, Defaults.NONE, SchemaProvider.NONE);
        for (int index = 0; index < 500; index++) {
            String table = "t" + index * index % 97;

            assertThat(cramped.analyze("SELECT a FROM " + table).get(0).reads()).containsExactly(TableName.of(table));
        }
    }

    @Test
    void aProviderMayFoldPartitionsWithoutLosingTheirParent() {
        SchemaProvider folding = new SchemaProvider() {
            @Override
            public Optional<TableSchema> find(TableName written, Defaults defaults) {
                return Optional.of(TableSchema.withUnknownColumns(PEOPLE));
            }

            @Override
            public Optional<TableSchema> findDefined(TableName written, Defaults defaults) {
                return Optional.empty();
            }
        };

        List<StatementLineage> statements = analyzer.openSession(Dialect.POSTGRES, DEFAULTS, folding)
                .analyze("SELECT people_2020.id FROM people_2020;\n\nDROP TABLE people_2020");

        assertThat(statements.get(0).columnsRead()).containsExactly(new ColumnName(PEOPLE, "id"));
        assertThat(statements.get(1).dropped()).containsExactly(TableName.of("db", "public", "people_2020"));
        assertThat(statements).map(StatementLineage::line).containsExactly(1, 3);
    }

    @Test
    void anAlteredTableIsAskedForAgain() {
        session.analyze("CREATE TABLE people (id int); ALTER TABLE people ADD COLUMN name text");
        tables.put(PEOPLE, List.of("id", "name"));

        assertThat(columns(only("TABLE people"))).map(OutputColumn::name).containsExactly("id", "name");
    }

    @Test
    void joinPairsSeeThroughCastsAndSubqueries() {
        StatementLineage statement = only("""
                SELECT 1 FROM (SELECT id AS key, boss FROM people) p JOIN pets ON (pets.owner)::text = p.key
                JOIN people b ON b.id = p.boss WHERE b.age = b.weight AND lower(b.name) = pets.name""");

        assertThat(statement.joins())
                .map(pair -> pair.left().column() + "=" + pair.right().column())
                .containsExactly("id=owner", "boss=id");
    }

    @Test
    void theExpressionIsTheLastOneThatComputedTheValue() {
        List<OutputColumn> columns =
                columns(only("WITH f AS (SELECT sum(a) AS s, b AS c, count(*) AS n FROM t) SELECT * FROM f"));

        assertThat(columns)
                .map(column -> column.role() + " " + column.expression().asWritten())
                .containsExactly("AGGREGATE sum(a)", "COPY b", "AGGREGATE count(*)");
    }

    private SqlSession open(Defaults defaults) {
        return open(Dialect.POSTGRES, defaults);
    }

    private SqlSession open(Dialect dialect, Defaults defaults) {
        return analyzer.openSession(
                dialect,
                defaults,
                (written, current) -> SchemaProvider.of(tables).find(written, current));
    }

    private StatementLineage only(String sql) {
        List<StatementLineage> statements = session.analyze(sql);
        assertThat(statements).hasSize(1);
        return statements.get(0);
    }

    private static List<OutputColumn> columns(StatementLineage statement) {
        return statement.targets().get(0).columns();
    }
}
