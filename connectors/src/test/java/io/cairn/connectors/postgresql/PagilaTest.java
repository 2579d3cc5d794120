package io.cairn.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Compares the inventory of Pagila with what the server says by other routes than the connector takes. */
@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class PagilaTest {
    private static TestDatabase database;
    private static RecordedInventory inventory;

    @BeforeAll
    static void loadAndCrawl() {
        Path files = Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases");
        database = TestPostgres.shared().createDatabase();
        database.load(files.resolve("pagila-schema.sql"));
        database.load(files.resolve("pagila-data.sql"));
        database.execute("analyze");
        inventory = RecordedInventory.of(database.address());
    }

    @AfterAll
    static void drop() {
        if (database != null) {
            database.close();
        }
    }

    @Test
    void everyTableAndViewAgrees() throws SQLException {
        List<String> expected = ask("""
                select tablename || ' TABLE' from pg_tables
                where schemaname = 'public' and tablename not in (select inhrelid::regclass::text from pg_inherits)
                union all select viewname || ' VIEW' from pg_views where schemaname = 'public'
                union all select matviewname || ' MATERIALIZED_VIEW' from pg_matviews
                """);

        assertThat(describe(dataset -> Stream.of(dataset.kind())))
                .hasSize(23)
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(inventory.failed).isEmpty();
    }

    @Test
    void everyColumnAgrees() throws SQLException {
        List<String> expected = ask("""
                select concat_ws(' ', c.relname, attname, row_number() over (partition by c.oid order by attnum),
                    format_type(atttypid, atttypmod), coalesce(is_nullable = 'YES', true)::text, coalesce(column_default, 'null'))
                from pg_class c join pg_attribute on attrelid = c.oid
                left join information_schema.columns on (table_schema, table_name, column_name) = ('public', c.relname, attname)
                where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v', 'm') and not relispartition and attnum > 0
                """);

        assertThat(describe(dataset -> dataset.columns().stream()
                        .map(column -> "%s %s %s %s %s"
                                .formatted(
                                        column.name(),
                                        dataset.columns().indexOf(column) + 1,
                                        column.nativeType(),
                                        column.nullable(),
                                        column.defaultValue()))))
                .contains("film rating 11 mpaa_rating true 'G'::mpaa_rating")
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void everyKeyAgrees() throws SQLException {
        List<String> expected = ask("""
                select distinct coalesce(pg_partition_root(conrelid), conrelid::regclass) || ' '
                    || regexp_replace(pg_get_constraintdef(oid), ' (ON (UPDATE|DELETE)|INCLUDE) .*', '')
                from pg_constraint where connamespace = 'public'::regnamespace and contype in ('p', 'u', 'f')
                """);

        assertThat(describe(dataset -> dataset.keys().stream().map(PagilaTest::asSql)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void paymentsAreOneTable() throws SQLException {
        DatasetDefinition payment = inventory.dataset("payment");

        assertThat(payment.partitions()).hasSize(7);
        assertThat(payment.estimatedRows())
                .hasToString(ask("select count(*) from payment").get(0));
    }

    private static String asSql(KeyDefinition key) {
        String columns = " (" + String.join(", ", key.columns()) + ")";
        return switch (key.kind()) {
            case PRIMARY -> "PRIMARY KEY" + columns;
            case UNIQUE -> "UNIQUE" + columns;
            case FOREIGN ->
                "FOREIGN KEY" + columns + " REFERENCES " + key.referencedPath().get(2) + "("
                        + String.join(", ", key.referencedColumns()) + ")";
        };
    }

    private static List<String> describe(Function<DatasetDefinition, Stream<?>> facts) {
        return inventory.datasets.values().stream()
                .flatMap(dataset -> facts.apply(dataset).map(fact -> dataset.name() + " " + fact))
                .toList();
    }

    private static List<String> ask(String sql) throws SQLException {
        try (Queries queries = new Queries(database.connect(), 0)) {
            return queries.list(sql, row -> row.getString(1));
        }
    }
}
