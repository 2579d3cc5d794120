package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.search.SearchRequest;
import io.cairn.core.Address;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Searches everything that Cairn writes for values from sensitive columns. */
class PlantedValuesTest extends DeepCrawling {
    private final TestDatabase source = TestPostgres.shared().createDatabase();
    private final TestDatabase store = TestPostgres.shared().createDatabase();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final StreamHandler driverLog = new StreamHandler(output, new SimpleFormatter());
    private final PrintStream standardError = System.err;

    @BeforeEach
    void captureLogs() {
        driverLog.setLevel(Level.ALL);
        Logger.getLogger("").addHandler(driverLog);
        System.setErr(new PrintStream(output, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void restore() {
        System.setErr(standardError);
        Logger.getLogger("").removeHandler(driverLog);
        source.close();
        store.close();
    }

    @ParameterizedTest(name = "PostgreSQL store: {0}")
    @ValueSource(booleans = {false, true})
    void noValueOfASensitiveColumnIsKept(boolean onPostgres) throws Exception {
        if (onPostgres) {
            Home home = cairn.home();
            cairn.close();
            cairn = Cairn.open(new Home(home.folder(), Address.parse(store.address()), home.keyFile()));
        }
        source.execute("create table people as select " + ADDRESS + " as c7, 'quokka ' || n % 3 as ward,"
                + " 'numbat ' || n % 3 as lot, jsonb_build_object('k', " + ADDRESS + ") as extra"
                + " from generate_series(1, 50) as s(n)");
        source.execute("create view part as select substr(c7, 6, 10) as a, ward || '!' as b from people");
        source.execute("create view broken as select cast(c7 as integer) as a from people");
        deepCrawl(source.address(), ProfileSettings.DEFAULTS);
        source.execute("delete from people where c7 like 'ann1%'");
        deepCrawl(source.address(), ProfileSettings.DEFAULTS);
        assertThat(placesWith("planted")).isEmpty();
        assertThat(placesWith("quokka")).isNotEmpty();

        cairn.catalog().curations().addTags(asset("people.ward"), List.of("pii.health"), null);
        assertThat(placesWith("quokka")).isEmpty();
        deepCrawl(source.address(), ProfileSettings.DEFAULTS);

        assertThat(placesWith("quokka")).isEmpty();
        assertThat(placesWith("numbat")).isNotEmpty();
        assertThat(cairn.catalog()
                        .search()
                        .search(SearchRequest.of("quokka", 9))
                        .hits())
                .isEmpty();
        LoggerFactory.getLogger(getClass()).error("bilby");
        assertThat(placesWith("bilby")).containsExactly("the log");
    }

    private List<String> placesWith(String value) throws IOException, SQLException {
        Map<String, String> places = new TreeMap<>(tablesOfTheStore());
        driverLog.flush();
        places.put("the log", output.toString(StandardCharsets.UTF_8));
        try (Stream<Path> files = Files.walk(cairn.home().folder())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                places.put(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        places.values().removeIf(text -> !text.contains(value));
        return List.copyOf(places.keySet());
    }

    private Map<String, String> tablesOfTheStore() throws SQLException {
        Map<String, String> tables = new HashMap<>();
        try (Connection connection = store.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("""
                        select tablename, query_to_xml(format('table %I.%I', schemaname, tablename), true, false, '')
                        from pg_tables where schemaname not in ('pg_catalog', 'information_schema')
                        """)) {
            while (rows.next()) {
                tables.put(rows.getString(1), rows.getString(2));
            }
        }
        return tables;
    }
}
