package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.files.LocalPaths;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.sqlite.SQLiteConfig;

/** Opens a catalog that is kept in SQLite or PostgreSQL. */
final class JdbcCatalogs {
    private static final String SECONDS_TO_WAIT = "60";

    /** There is no catalog yet, but a load could create one. */
    static final class Absent extends CairnException {
        private static final long serialVersionUID = 1;

        Absent(String message) {
            super(ErrorCode.SOURCE_NOT_FOUND, message);
        }
    }

    private JdbcCatalogs() {}

    static Catalog open(Lakehouse lakehouse, Map<String, String> properties, boolean create) {
        if (lakehouse.database() != null) {
            prepareFile(lakehouse.database(), create);
        }
        properties.put(CatalogProperties.URI, lakehouse.uri());
        properties.putIfAbsent(Lakehouse.WAREHOUSE, "unused");
        if (!create) {
            // Iceberg finds the version by itself, and would alter an older catalog if asked for V1.
            properties.remove("jdbc.schema-version");
        } else if (lakehouse.flavor() == Lakehouse.Flavor.FILE) {
            properties.put("jdbc.schema-version", "V1");
        }
        JdbcClientPool pool = new JdbcClientPool(lakehouse.uri(), Map.of()) {
            @Override
            protected Connection newClient() {
                return connect(lakehouse, create);
            }
        };
        try {
            if (!create) {
                requireCatalog(lakehouse);
            }
            JdbcCatalog catalog = new JdbcCatalog(LakeFileIO::of, ignored -> pool, create);
            catalog.initialize(lakehouse.catalogName(), properties);
            return catalog;
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
    }

    private static void prepareFile(Path file, boolean create) {
        if (create) {
            try {
                Files.createDirectories(LocalPaths.real(requireNonNull(file.getParent())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else if (!Files.isRegularFile(file)) {
            throw new Absent(
                    "There is no Iceberg catalog at " + file + ". Check the path; a load into it would create one.");
        }
    }

    /** Asks the one driver itself, since DriverManager would load all that there are. */
    private static Connection connect(Lakehouse lakehouse, boolean writable) {
        Properties settings = new Properties();
        try {
            if (lakehouse.database() != null) {
                SQLiteConfig sqlite = new SQLiteConfig();
                sqlite.setReadOnly(!writable);
                sqlite.setBusyTimeout(Integer.parseInt(SECONDS_TO_WAIT) * 1000);
                return sqlite.createConnection(lakehouse.uri());
            }
            settings.putAll(lakehouse.properties());
            settings.keySet().retainAll(Set.of("user", "password", "sslmode"));
            settings.putAll(Map.of("ApplicationName", "cairn", "socketTimeout", SECONDS_TO_WAIT));
            return requireNonNull(new org.postgresql.Driver().connect(lakehouse.uri(), settings));
        } catch (SQLException e) {
            throw Failures.of(lakehouse, "connect to " + lakehouse, e);
        }
    }

    /** One database may hold several catalogs. Under a wrong name it would look empty. */
    private static void requireCatalog(Lakehouse lakehouse) {
        Set<String> names = new TreeSet<>();
        try (Connection connection = connect(lakehouse, false);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select catalog_name from iceberg_tables"
                        + " union select catalog_name from iceberg_namespace_properties")) {
            while (rows.next()) {
                names.add(rows.getString(1));
            }
        } catch (SQLException e) {
            if ("42P01".equals(e.getSQLState())
                    || String.valueOf(e.getMessage()).contains("no such table")) {
                throw new Absent("The database at " + lakehouse.location().server()
                        + " holds no Iceberg catalog: it has no table iceberg_tables.");
            }
            throw Failures.of(lakehouse, "read " + lakehouse, e);
        }
        if (!names.isEmpty() && !names.contains(lakehouse.catalogName())) {
            throw new Absent("The database has no Iceberg catalog named '" + lakehouse.catalogName() + "'. It has: "
                    + String.join(", ", names) + ". Add ?catalog_name="
                    + names.iterator().next() + ".");
        }
    }
}
