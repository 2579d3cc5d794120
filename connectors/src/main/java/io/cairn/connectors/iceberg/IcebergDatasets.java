package io.cairn.connectors.iceberg;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.view.SQLViewRepresentation;
import org.apache.iceberg.view.View;
import org.apache.iceberg.view.ViewVersion;
import org.jspecify.annotations.Nullable;

/** Describes tables and views from their metadata alone. */
final class IcebergDatasets {
    /** Cairn's own properties hold cursor values. */
    private static final Pattern NOT_SHOWN = Pattern.compile(
            "(?i)comment|owner|cairn\\..*|schema\\.name-mapping.*|.*(secret|token|password|credential|[._-]key$).*");

    private IcebergDatasets() {}

    static DatasetDefinition table(TableIdentifier name, Table table) {
        TableMetadata metadata = ((HasTableOperations) table).operations().current();
        Schema schema = table.schema();
        DatasetDefinition.Builder dataset = common(name, DatasetKind.TABLE, schema, table.properties())
                .nativeId(metadata.uuid())
                .property("location", table.location())
                .property("format version", Integer.toString(metadata.formatVersion()));
        if (!schema.identifierFieldIds().isEmpty()) {
            dataset.key(KeyDefinition.primary(
                    null,
                    schema.identifierFieldIds().stream()
                            .sorted()
                            .map(schema::findColumnName)
                            .toList()));
        }
        if (table.spec().isPartitioned()) {
            dataset.property("partitioned by", TableHistory.partitioning(table.spec(), schema));
        }
        if (table.sortOrder().isSorted()) {
            dataset.property(
                    "sorted by",
                    table.sortOrder().fields().stream()
                            .map(field -> schema.findColumnName(field.sourceId()) + " "
                                    + field.direction().name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", ")));
        }
        Snapshot snapshot = table.currentSnapshot();
        dataset.estimatedRows(total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP))
                .estimatedBytes(total(snapshot, SnapshotSummary.TOTAL_FILE_SIZE_PROP));
        TableHistory.properties(metadata).forEach(dataset::property);
        return dataset.build();
    }

    /** Null if the writer left the figure out. */
    static @Nullable Long total(@Nullable Snapshot snapshot, String name) {
        if (snapshot == null) {
            return 0L;
        }
        String total = snapshot.summary() == null ? null : snapshot.summary().get(name);
        return total != null && total.matches("\\d{1,18}") ? Long.valueOf(total) : null;
    }

    static DatasetDefinition view(TableIdentifier name, View view) {
        ViewVersion version = view.currentVersion();
        DatasetDefinition.Builder dataset = common(name, DatasetKind.VIEW, view.schema(), view.properties())
                .nativeId(view.uuid().toString())
                .property("view version", Integer.toString(version.versionId()));
        // Falls back to the first text if none is Spark's.
        SQLViewRepresentation text = view.sqlFor("spark");
        if (text != null) {
            dataset.viewSql(text.sql()).property(ViewContext.DIALECT, text.dialect());
        }
        if (version.defaultCatalog() != null) {
            dataset.property(ViewContext.CATALOG, version.defaultCatalog());
        }
        if (!version.defaultNamespace().isEmpty()) {
            dataset.property(
                    ViewContext.NAMESPACE,
                    Fqn.format(List.of(version.defaultNamespace().levels())));
        }
        return dataset.build();
    }

    static List<String> path(TableIdentifier name) {
        return Listing.child(List.of(name.namespace().levels()), name.name());
    }

    private static DatasetDefinition.Builder common(
            TableIdentifier name, DatasetKind kind, Schema schema, Map<String, String> properties) {
        DatasetDefinition.Builder dataset = DatasetDefinition.builder(path(name), kind)
                .comment(properties.get("comment"))
                .owner(properties.get("owner"));
        // A view's columns are numbered afresh in each version.
        schema.columns().forEach(field -> dataset.column(IcebergTypes.column(field, kind == DatasetKind.TABLE)));
        properties.forEach((key, value) -> {
            if (value != null && !NOT_SHOWN.matcher(key).matches()) {
                dataset.property(key, value);
            }
        });
        return dataset;
    }
}
