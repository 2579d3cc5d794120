package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Checks the text that a real PostgreSQL prints for its views against its own record of what they depend on. */
class PostgresViewsTest {
    /** PostgreSQL records no dependency on its own catalogs, so their views are made again over copies.
     * Two functions that take catalog rows get overloads that accept the copies' rows. */
    private static final String MIRROR_SYSTEM_VIEWS = """
            SET allow_system_table_mods = on;
            CREATE SCHEMA mirror;
            CREATE FUNCTION information_schema._pg_truetypid(record, record) RETURNS oid
              LANGUAGE plpgsql AS 'BEGIN RETURN 0; END';
            CREATE FUNCTION information_schema._pg_truetypmod(record, record) RETURNS int
              LANGUAGE plpgsql AS 'BEGIN RETURN 0; END';
            DO $$
            DECLARE
              relation record;
            BEGIN
              FOR relation IN
                SELECT * FROM (
                  SELECT relname, relkind, relnamespace::regnamespace::text AS schema, pg_get_viewdef(oid) AS definition
                  FROM pg_class WHERE relkind IN ('r', 'v')
                    AND relnamespace IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
                  ORDER BY relkind OFFSET 0) listed
              LOOP
                SET LOCAL search_path = mirror, pg_catalog;
                IF relation.relkind = 'r' THEN
                  EXECUTE format('CREATE TABLE mirror.%I (LIKE %I.%1$I)', relation.relname, relation.schema);
                ELSE
                  EXECUTE format('CREATE VIEW public.%I AS %s', 'copy_' || relation.relname, relation.definition);
                END IF;
              END LOOP;
            END $$""";

    private static final String COLUMNS = """
            SELECT n.nspname || '.' || c.relname, a.attname
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
            WHERE a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";

    private static final String DEFINITIONS = """
            SELECT 'public.' || relname, pg_get_viewdef(oid, pretty)
            FROM pg_class, (VALUES (true), (false)) styles (pretty)
            WHERE relkind IN ('v', 'm') AND relnamespace = 'public'::regnamespace""";

    private static final String DEPENDENCIES = """
            SELECT 'public.' || v.relname, t.relnamespace::regnamespace || '.' || t.relname || '.' || a.attname
            FROM pg_depend d
            JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
            JOIN pg_class v ON v.oid = r.ev_class AND v.relnamespace = 'public'::regnamespace
            JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid
            JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid AND a.attnum > 0""";

    @Test
    void everySystemViewReadsWhatPostgresSays() throws SQLException {
        try (TestDatabase database = TestPostgres.shared().createDatabase()) {
            database.execute(MIRROR_SYSTEM_VIEWS);
            List<View> views = analyzeViews(database);

            assertThat(views).hasSizeGreaterThan(250).allSatisfy(view -> {
                view.assertColumnsRead(); // A subquery may compute a column that nothing uses, so these can be fewer.
                assertThat(view.columnsRead()).containsAll(view.upstream());
            });
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
    void everyPagilaViewDependsOnWhatPostgresSays() throws SQLException {
        try (TestDatabase database = TestPostgres.shared().createDatabase()) {
            database.load(Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases", "pagila-schema.sql"));
            List<View> views = analyzeViews(database);

            assertThat(views).hasSize(16).allSatisfy(view -> {
                view.assertColumnsRead();
                assertThat(view.upstream()).as(view.name()).isEqualTo(view.dependencies());
            });
        }
    }

    private static List<View> analyzeViews(TestDatabase database) throws SQLException {
        Map<String, List<String>> columns = grouped(database, COLUMNS);
        Map<String, List<String>> dependencies = grouped(database, DEPENDENCIES);
        Map<TableName, List<String>> tables = new HashMap<>();
        columns.forEach((table, names) -> tables.put(TableName.of(table.split("\\.", -1)), names));
        SqlSession session = SqlAnalyzer.create()
                .openSession(
                        Dialect.POSTGRES,
                        new Defaults(null, List.of("pg_catalog", "public")),
                        SchemaProvider.of(tables));
        List<View> views = new ArrayList<>();
        grouped(database, DEFINITIONS).forEach((name, definitions) -> {
            Set<String> expected = new TreeSet<>(dependencies.getOrDefault(name, List.of()));
            definitions.forEach(
                    sql -> views.add(new View(name, session.analyze(sql).get(0), columns.get(name), expected)));
        });
        return views;
    }

    private static Map<String, List<String>> grouped(TestDatabase database, String query) throws SQLException {
        Map<String, List<String>> groups = new TreeMap<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                groups.computeIfAbsent(rows.getString(1), unused -> new ArrayList<>())
                        .add(rows.getString(2));
            }
        }
        return groups;
    }

    private record View(String name, StatementLineage lineage, List<String> columns, Set<String> dependencies) {
        void assertColumnsRead() {
            assertThat(lineage.reason()).as(name).isEmpty();
            assertThat(lineage.ambiguousColumns()).as(name).isEmpty();
            assertThat(lineage.targets().get(0).columns())
                    .extracting(OutputColumn::name)
                    .as(name)
                    .isEqualTo(columns);
            if (lineage.text().contains(".*")) {
                // A whole row given to a function reads every column, but PostgreSQL records none for it.
                assertThat(columnsRead()).as(name).containsAll(dependencies);
            } else {
                assertThat(columnsRead()).as(name).isEqualTo(dependencies);
            }
        }

        Set<String> columnsRead() {
            return lineage.columnsRead().stream().map(ColumnName::toString).collect(Collectors.toSet());
        }

        /** The direct and the indirect columns. */
        Set<String> upstream() {
            Set<String> upstream = new TreeSet<>();
            Target target = lineage.targets().get(0);
            target.columns()
                    .forEach(column -> column.sources()
                            .forEach(source -> upstream.add(source.column().toString())));
            target.indirect().forEach(indirect -> upstream.add(indirect.column().toString()));
            return upstream;
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
