package io.cairn.connectors.iceberg;

import io.cairn.core.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Writes tables with Iceberg's own Java writers, as Spark and Flink do. */
final class Lakes {
    static final Schema READINGS = new Schema(
            NestedField.required(1, "id", Types.LongType.get()),
            NestedField.optional(2, "label", Types.StringType.get()));

    private Lakes() {}

    static Catalog open(String address) {
        return Catalogs.open(Lakehouse.of(Address.parse(address)), true);
    }

    static Table create(Catalog catalog, String name, Schema schema, String... properties) {
        TableIdentifier table = TableIdentifier.parse(name);
        if (!((SupportsNamespaces) catalog).namespaceExists(table.namespace())) {
            ((SupportsNamespaces) catalog).createNamespace(table.namespace());
        }
        Catalog.TableBuilder builder = catalog.buildTable(table, schema);
        for (int index = 0; index < properties.length; index += 2) {
            builder.withProperty(properties[index], properties[index + 1]);
        }
        return builder.create();
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static DataFile append(Table table, List<List<Object>> rows) {
        return append(table, FileFormat.PARQUET, rows);
    }

    static DataFile append(Table table, FileFormat format, List<List<Object>> rows) {
        try {
            DataWriter<Record> writer = FormatModelRegistry.dataWriteBuilder(
                            format, Record.class, newFile(table, format))
                    .schema(table.schema())
                    .spec(table.spec())
                    .build();
            try (writer) {
                rows.forEach(row -> writer.write(record(table.schema(), row)));
            }
            table.newAppend().appendFile(writer.toDataFile()).commit();
            return writer.toDataFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void deleteAt(Table table, DataFile file, long position) throws IOException {
        PositionDeleteWriter<Record> writer = FormatModelRegistry.<Record>positionDeleteWriteBuilder(
                        FileFormat.PARQUET, newFile(table, FileFormat.PARQUET))
                .spec(table.spec())
                .build();
        try (writer) {
            writer.write(PositionDelete.<Record>create().set(file.location(), position));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    static void deleteId(Table table, long id) throws IOException {
        Schema key = table.schema().select("id");
        EqualityDeleteWriter<Record> writer = FormatModelRegistry.equalityDeleteWriteBuilder(
                        FileFormat.PARQUET, Record.class, newFile(table, FileFormat.PARQUET))
                .schema(key)
                .spec(table.spec())
                .equalityFieldIds(key.findField("id").fieldId())
                .build();
        try (writer) {
            writer.write(record(key, row(id)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    private static Record record(Schema schema, List<Object> row) {
        Record record = GenericRecord.create(schema);
        for (int index = 0; index < row.size(); index++) {
            record.set(index, row.get(index));
        }
        return record;
    }

    private static EncryptedOutputFile newFile(Table table, FileFormat format) {
        String location = table.locationProvider()
                .newDataLocation(format.addExtension(UUID.randomUUID().toString()));
        return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
    }
}
