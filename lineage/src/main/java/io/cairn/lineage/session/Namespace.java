package io.cairn.lineage.session;

import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.Rename;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import io.cairn.lineage.resolve.KnownTable;
import io.cairn.lineage.resolve.Lookup;
import io.cairn.lineage.resolve.Resolution;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Action;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that a session sees: those it made, over those its provider knows, under its defaults. */
final class Namespace {
    /** Beyond this many tables of either kind, the oldest is forgotten. */
    private static final int MAX_REMEMBERED = 10_000;

    private static final Set<String> TEMPORARY_SCHEMAS = Set.of("pg_temp", "tempdb", "global_temp", "_session");

    private final Dialect dialect;
    private final Defaults initialDefaults;
    private final SchemaProvider provider;
    private final Map<String, TableSchema> temporary = new LinkedHashMap<>();
    private final Map<String, TableSchema> permanent = new LinkedHashMap<>();
    private Defaults defaults;

    Namespace(Dialect dialect, Defaults defaults, SchemaProvider provider) {
        this.dialect = dialect;
        this.initialDefaults = defaults;
        this.defaults = defaults;
        this.provider = provider;
    }

    Defaults defaults() {
        return defaults;
    }

    Namespace copy() {
        Namespace copy = new Namespace(dialect, defaults, provider);
        copy.temporary.putAll(temporary);
        copy.permanent.putAll(permanent);
        return copy;
    }

    KnownTable find(Lookup lookup) {
        TableName written = withSchema(lookup.written());
        Lookup.Purpose purpose = lookup.purpose();
        TableSchema made = temporary.isEmpty() || purpose == Lookup.Purpose.CREATE ? null : findTemporary(written);
        if (purpose == Lookup.Purpose.CREATE_TEMPORARY || (made == null && isTemporaryName(written))) {
            return new KnownTable(TableSchema.withUnknownColumns(newTemporaryName(written)), true);
        }
        return made != null ? new KnownTable(made, true) : new KnownTable(findPermanent(written, purpose), false);
    }

    void apply(SqlStatement statement, Resolution resolution) {
        Resolution.Changes changes = resolution.changes();
        if (statement.action() instanceof Action.Use use) {
            use(use);
        }
        KnownTable created = changes.created();
        if (created != null) {
            remember(created);
        }
        TableName altered = changes.altered();
        if (altered != null) {
            forget(altered)
                    .filter(KnownTable::temporary)
                    .ifPresent(table -> remember(new KnownTable(TableSchema.withUnknownColumns(altered), true)));
        }
        changes.dropped().forEach(this::forget);
        for (Rename rename : changes.renames()) {
            Optional<KnownTable> moved = forget(rename.from()).or(() -> resolution.table(rename.from()));
            if (statement.kind() == StatementKind.SWAP) {
                forget(rename.to())
                        .or(() -> resolution.table(rename.to()))
                        .ifPresent(table -> remember(renamed(table, rename.from())));
            }
            moved.ifPresent(table -> remember(renamed(table, rename.to())));
        }
    }

    private @Nullable TableSchema findTemporary(TableName written) {
        boolean namesSchema = written.parts().size() > 1 && !inTemporarySchema(written);
        if (namesSchema && !Feature.TEMPORARY_TABLES_IN_SCHEMAS.in(dialect)) {
            return null;
        }
        return temporary.get(temporaryKey(temporaryName(written)));
    }

    private TableSchema findPermanent(TableName written, Lookup.Purpose purpose) {
        Optional<TableSchema> provided = switch (purpose) {
            case USE -> provider.find(written, defaults);
            case DEFINE -> provider.findDefined(written, defaults);
            case CREATE, CREATE_TEMPORARY -> provider.findDefined(written, firstSchemaOnly());
        };
        TableSchema table = provided.orElseGet(() -> TableSchema.withUnknownColumns(defaults.qualify(written)));
        if (permanent.isEmpty()) {
            return table;
        }
        TableSchema made = permanent.get(key(table.name()));
        if (made == null && table.columns().isEmpty() && purpose != Lookup.Purpose.CREATE) {
            made = defaults.candidates(written).stream()
                    .map(name -> permanent.get(key(name)))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return made == null || (made.columns().isEmpty() && table.columns().isPresent()) ? table : made;
    }

    private Defaults firstSchemaOnly() {
        return defaults.searchPath().size() < 2
                ? defaults
                : Defaults.of(defaults.database(), defaults.searchPath().get(0));
    }

    /** Fills in the schema of {@code db..t}. */
    private TableName withSchema(TableName written) {
        int gap = written.parts().size() < 2 ? -1 : written.parts().indexOf("");
        if (gap < 0) {
            return written;
        }
        List<String> parts = new ArrayList<>(written.parts());
        boolean usesDefault =
                dialect != Dialect.SNOWFLAKE && !defaults.searchPath().isEmpty();
        parts.set(gap, usesDefault ? defaults.searchPath().get(0) : dialect == Dialect.SNOWFLAKE ? "PUBLIC" : "dbo");
        return new TableName(parts);
    }

    private boolean isTemporaryName(TableName name) {
        return Feature.HASH_NAMES.in(dialect)
                && (name.simpleName().startsWith("#") || name.simpleName().startsWith("@"));
    }

    /** A temporary table takes the default schema's name, unless that would confuse it with a known table. */
    private TableName newTemporaryName(TableName written) {
        boolean hasOwnPlace = !Feature.TEMPORARY_TABLES_IN_SCHEMAS.in(dialect) && !isTemporaryName(written);
        if (hasOwnPlace
                && written.parts().size() == 1
                && findPermanent(written, Lookup.Purpose.CREATE).columns().isPresent()) {
            return defaults.qualify(
                    TableName.of(dialect == Dialect.POSTGRES ? "pg_temp" : "temp", written.simpleName()));
        }
        return temporaryName(written);
    }

    private TableName temporaryName(TableName written) {
        if (isTemporaryName(written)) {
            return TableName.of(written.simpleName());
        }
        return defaults.qualify(inTemporarySchema(written) ? TableName.of(written.simpleName()) : written);
    }

    private boolean inTemporarySchema(TableName written) {
        String first = written.parts().get(0).toLowerCase(Locale.ROOT);
        boolean namesTemp = first.equals("temp") && (dialect == Dialect.DUCKDB || dialect == Dialect.ANSI);
        return namesTemp || (!Feature.TEMPORARY_TABLES_IN_SCHEMAS.in(dialect) && TEMPORARY_SCHEMAS.contains(first));
    }

    /** Where temporary tables have a place of their own, they are found by their bare names whatever the defaults. */
    private String temporaryKey(TableName name) {
        return key(Feature.TEMPORARY_TABLES_IN_SCHEMAS.in(dialect) ? name : TableName.of(name.simpleName()));
    }

    private void use(Action.Use use) {
        List<String> searchPath = use.searchPath();
        if (searchPath == null) {
            searchPath = schemaAfterNewDatabase();
        } else if (searchPath.isEmpty()) {
            searchPath = initialDefaults.searchPath();
        }
        defaults = new Defaults(use.database() == null ? defaults.database() : use.database(), searchPath);
    }

    private List<String> schemaAfterNewDatabase() {
        if (defaults.searchPath().isEmpty()) {
            return List.of();
        }
        return switch (dialect) {
            case SNOWFLAKE -> List.of("PUBLIC");
            case DATABRICKS, SPARK -> List.of("default");
            default -> defaults.searchPath();
        };
    }

    private void remember(KnownTable table) {
        Map<String, TableSchema> tables = table.temporary() ? temporary : permanent;
        tables.put(table.temporary() ? temporaryKey(table.name()) : key(table.name()), table.schema());
        if (tables.size() > MAX_REMEMBERED) {
            tables.remove(tables.keySet().iterator().next());
        }
    }

    private Optional<KnownTable> forget(TableName name) {
        TableSchema table = temporary.get(temporaryKey(name));
        if (table != null && key(table.name()).equals(key(name))) {
            temporary.remove(temporaryKey(name));
            return Optional.of(new KnownTable(table, true));
        }
        return Optional.ofNullable(permanent.remove(key(name))).map(schema -> new KnownTable(schema, false));
    }

    private static KnownTable renamed(KnownTable table, TableName name) {
        TableSchema schema = table.schema()
                .columns()
                .map(columns -> TableSchema.of(name, columns))
                .orElseGet(() -> TableSchema.withUnknownColumns(name));
        return new KnownTable(schema, table.temporary());
    }

    private String key(TableName name) {
        return dialect.nameCase().key(String.join("\0", name.parts()));
    }
}
