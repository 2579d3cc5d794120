package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.PartitionRule;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.load.TableWrite;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** Creates a table, or changes its schema, partitioning and properties, in a transaction that is not yet committed. */
final class TableChanges {
    private TableChanges() {}

    static Transaction create(Destination destination, TableIdentifier name, TableWrite part) {
        createNamespace((SupportsNamespaces) destination.catalog(), name.namespace(), destination.lakehouse());
        Schema schema = StoredTypes.schema(part.columns());
        Catalog.TableBuilder table = destination
                .catalog()
                .buildTable(name, schema)
                .withPartitionSpec(PartitionRules.spec(schema, rules(destination, part)))
                .withProperties(properties(destination))
                .withProperty(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true");
        if (destination.lakehouse().isJdbc()) {
            table.withLocation(location(destination.lakehouse(), name));
        }
        return table.createTransaction();
    }

    /** A JDBC catalog's namespaces exist by having tables, so a load that fails leaves none behind. */
    private static void createNamespace(SupportsNamespaces catalog, Namespace namespace, Lakehouse lakehouse) {
        if (lakehouse.isJdbc()) {
            if (Stream.of(namespace.levels()).anyMatch(level -> level.contains("."))) {
                throw new CairnException(
                        ErrorCode.INVALID_NAME, "A namespace in this catalog cannot have a dot in its name.");
            }
        } else if (!namespace.isEmpty() && !catalog.namespaceExists(namespace)) {
            createNamespace(
                    catalog, Namespace.of(Arrays.copyOf(namespace.levels(), namespace.length() - 1)), lakehouse);
            try {
                catalog.createNamespace(namespace);
            } catch (AlreadyExistsException e) {
                // Another load made it just now.
            }
        }
    }

    /** Iceberg would use the names as they are, and one such as "../x" would leave the warehouse. */
    private static String location(Lakehouse lakehouse, TableIdentifier name) {
        String warehouse = lakehouse.properties().get(Lakehouse.WAREHOUSE);
        if (warehouse == null) {
            throw Lakehouse.invalid(
                    "To create a table in a JDBC catalog, say where it goes: add ?warehouse=s3://bucket/path.");
        }
        return warehouse.replaceFirst("/+$", "")
                + IcebergDatasets.path(name).stream()
                        .map(part -> "/" + TableNames.shorten(part.replaceAll("[^\\w-]", "_"), 200))
                        .collect(Collectors.joining());
    }

    private static Map<String, String> properties(Destination destination) {
        String compression = destination.write().options().metadataCompression();
        return compression == null ? Map.of() : Map.of(TableProperties.METADATA_COMPRESSION, compression);
    }

    private static List<PartitionRule> rules(Destination destination, TableWrite part) {
        return part.suffix().equals(LoadTarget.MAIN)
                ? destination.write().options().partitionBy()
                : List.of();
    }

    static Transaction alter(Destination destination, Table table, TableWrite part) {
        Transaction transaction = table.newTransaction();
        if (!part.added().isEmpty() || !part.widened().isEmpty()) {
            UpdateSchema update = transaction.updateSchema();
            part.added().forEach(column -> update.addColumn(null, column.name(), StoredTypes.of(column.type())));
            part.widened().stream()
                    .filter(column -> isPromotion(table, column))
                    .forEach(column -> update.updateColumn(
                            column.name(), StoredTypes.of(column.type()).asPrimitiveType()));
            update.commit();
            part.widened().stream()
                    .filter(column -> !isPromotion(table, column))
                    .forEach(column -> retype(transaction, column));
        }
        PartitionRules.evolve(transaction, rules(destination, part));
        properties(destination).forEach((name, value) -> {
            if (!value.equals(table.properties().get(name))) {
                transaction.updateProperties().set(name, value).commit();
            }
        });
        return transaction;
    }

    /** Puts a new field of the same name in the old one's place. The caller must write every row again. */
    private static void retype(Transaction transaction, Column column) {
        List<NestedField> fields = transaction.table().schema().columns();
        NestedField old = transaction.table().schema().asStruct().field(column.name());
        int place = fields.indexOf(old);
        UpdateSchema update = transaction
                .updateSchema()
                .deleteColumn(column.name())
                .addColumn(null, column.name(), StoredTypes.of(column.type()), old.doc());
        (place == 0
                        ? update.moveFirst(column.name())
                        : update.moveAfter(column.name(), fields.get(place - 1).name()))
                .commit();
    }

    static boolean needsRewrite(Table table, TableWrite part) {
        return part.widened().stream().anyMatch(column -> !isPromotion(table, column));
    }

    private static boolean isPromotion(Table table, Column wider) {
        Type type = StoredTypes.of(wider.type());
        return type.isPrimitiveType()
                && TypeUtil.isPromotionAllowed(
                        table.schema().asStruct().field(wider.name()).type(), type.asPrimitiveType());
    }

    /** A field on which the table's layout rests cannot be replaced. */
    static boolean canWiden(Table table, Column wider) {
        NestedField field = table.schema().asStruct().field(wider.name());
        return field != null
                && (isPromotion(table, wider)
                        || (field.type().isPrimitiveType()
                                && !table.schema().identifierFieldIds().contains(field.fieldId())
                                && table.specs().values().stream()
                                        .allMatch(spec -> spec.getFieldsBySourceId(field.fieldId())
                                                .isEmpty())
                                && table.sortOrder().fields().stream()
                                        .noneMatch(sort -> sort.sourceId() == field.fieldId())));
    }
}
