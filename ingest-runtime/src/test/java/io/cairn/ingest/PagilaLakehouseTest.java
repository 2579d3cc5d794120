package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import io.cairn.testing.TestPyIceberg;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class PagilaLakehouseTest {
    @TempDir
    Path folder;

    @Test
    void everyValueOfEveryTableComesBackFromIceberg() throws SQLException {
        Path files = Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases");
        String lake = "iceberg+file://" + folder;
        try (TestDatabase database = TestPostgres.shared().createDatabase()) {
            database.load(files.resolve("pagila-schema.sql"));
            database.load(files.resolve("pagila-data.sql"));
            List<String> tables = ask(database, """
                    select relname from pg_class
                    where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition order by 1
                    """);
            List<String> counts = new ArrayList<>();
            for (String table : tables) {
                TestPipeline.of(database.address(), "public." + table, lake, "pagila." + table)
                        .run();
                TestPipeline.of(lake, "pagila." + table, database.address(), "back." + table)
                        .run();

                List<String> rows = rows(database, "public", table);
                assertThat(rows(database, "back", table)).as(table).isEqualTo(rows);
                counts.add(table + " " + rows.size());
            }

            assertThat(tables).hasSize(15);
            assertThat(TestPyIceberg.run(folder, """
                    for name in catalog.list_tables('pagila'):
                        print(name[1], catalog.load_table(name).scan().to_arrow().num_rows)
                    """).lines()).containsExactlyInAnyOrderElementsOf(counts);
        }
    }

    /** PostgreSQL's own text of each row. An enum or a tsvector comes back as text, which prints the same. */
    private static List<String> rows(TestDatabase database, String schema, String table) throws SQLException {
        return ask(database, "select t::text from " + schema + "." + table + " t order by 1");
    }

    private static List<String> ask(TestDatabase database, String sql) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> answers = new ArrayList<>();
            while (rows.next()) {
                answers.add(rows.getString(1));
            }
            return answers;
        }
    }
}
