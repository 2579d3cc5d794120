package io.cairn.connectors.iceberg;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.catalog.Catalog;

/** Opens Iceberg's catalogs. Each kind's classes load only when it is used. */
final class Catalogs {
    private Catalogs() {}

    /** Only with {@code create} are the folder, file and tables of a JDBC catalog made. */
    static Catalog open(Lakehouse lakehouse, boolean create) {
        Map<String, String> properties = new HashMap<>(lakehouse.properties());
        properties.put(LakeFileIO.LOCAL_FILES, Boolean.toString(lakehouse.mayUseLocalFiles()));
        // Scan and commit reports hold the values of filters.
        properties.put("rest-metrics-reporting-enabled", "false");
        try {
            return switch (lakehouse.flavor()) {
                case FILE, JDBC -> JdbcCatalogs.open(lakehouse, properties, create);
                case REST -> RestCatalogs.open(lakehouse, properties);
                case GLUE -> GlueClients.openCatalog(properties);
            };
        } catch (RuntimeException e) {
            throw Failures.of(lakehouse, "open " + lakehouse, e);
        }
    }

    static void close(Catalog catalog) {
        try {
            ((Closeable) catalog).close();
        } catch (IOException | UncheckedIOException e) {
            // Nothing is written on closing, so nothing is lost.
        }
    }
}
