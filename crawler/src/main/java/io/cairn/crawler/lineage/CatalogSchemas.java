package io.cairn.crawler.lineage;

import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.core.schema.DatasetKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the lineage engine what the catalog knows of tables. Table names are paths below the source. */
public final class CatalogSchemas {
    private final SourceNames names;
    private final Map<Long, TableSchema> schemas = new HashMap<>();

    public CatalogSchemas(SourceNames names) {
        this.names = names;
    }

    /**
     * The first candidate that exists; else the first that was ever catalogued or named; else the first, which will
     * become a placeholder. A table of the same name elsewhere is never taken for it.
     */
    public TableSchema first(List<List<String>> candidates) {
        List<ResolvedDataset> found =
                candidates.stream().flatMap(path -> names.find(path).stream()).toList();
        return found.stream()
                .filter(ResolvedDataset::exists)
                .findFirst()
                .or(() -> found.stream().findFirst())
                .map(this::schemaOf)
                .orElseGet(() -> TableSchema.withUnknownColumns(new TableName(candidates.get(0))));
    }

    private TableSchema schemaOf(ResolvedDataset dataset) {
        TableName name = new TableName(dataset.path());
        return dataset.kind() == DatasetKind.PLACEHOLDER
                ? TableSchema.withUnknownColumns(name)
                : schemas.computeIfAbsent(dataset.id(), id -> TableSchema.of(name, names.columnNames(id)));
    }
}
