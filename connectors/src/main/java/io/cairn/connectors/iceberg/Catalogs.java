package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.TableNames;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;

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

    /** Empty for a JDBC catalog that the first load will create. */
    static Optional<Catalog> openIfExists(Lakehouse lakehouse) {
        try {
            return Optional.of(open(lakehouse, false));
        } catch (JdbcCatalogs.Absent e) {
            return Optional.empty();
        }
    }

    static TableIdentifier tableName(String text) {
        List<String> parts = TableNames.parse(text, NameCase.SENSITIVE, Integer.MAX_VALUE, "namespace.table");
        if (parts.size() < 2) {
            throw new CairnException(ErrorCode.INVALID_NAME, "'" + text + "' has no namespace. Write namespace.table.");
        }
        return TableIdentifier.of(parts.toArray(String[]::new));
    }

    /** Catalogs answer a name such as "sales.orders.history" with a table about the table, which is not one to load. */
    static Optional<Table> find(Catalog catalog, TableIdentifier name) {
        try {
            return Optional.of(catalog.loadTable(name)).filter(BaseTable.class::isInstance);
        } catch (NoSuchTableException | NoSuchNamespaceException e) {
            return Optional.empty();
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
