package io.cairn.connectors.warehouse;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TableWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Creates and alters a load's tables. Warehouses commit DDL at once, so it comes last before the rows are applied. */
final class TableChanges {
    private final LoadDialect dialect;
    private final WarehouseClient client;
    private final WarehouseDialect sql;
    private final LoadContext context;
    private final List<String> created = new ArrayList<>();

    TableChanges(LoadDialect dialect, LoadContext context) {
        this.dialect = dialect;
        this.client = dialect.client();
        this.sql = client.dialect();
        this.context = context;
    }

    void apply(List<String> path, TableWrite table, List<String> clusterBy) {
        String name = sql.path(path);
        String clustering = clusterBy.isEmpty()
                ? ""
                : clusterBy.stream().map(sql::quote).collect(Collectors.joining(", ", " cluster by (", ")"));
        if (table.create()) {
            client.execute("create table " + name
                    + table.columns().stream().map(this::definition).collect(Collectors.joining(", ", " (", ")"))
                    + clustering + dialect.tableOptions(table.columns(), clusterBy));
            created.add(name);
            return;
        }
        dialect.beforeAltering(path, table, context);
        table.added().forEach(column -> client.execute("alter table " + name + " add column " + definition(column)));
        table.widened()
                .forEach(column -> client.execute("alter table " + name + " alter column " + sql.quote(column.name())
                        + " " + dialect.newTypeWords() + " " + column.nativeType()));
        if (!clusterBy.isEmpty()
                && !bare(dialect.facts(path).clustering()).equalsIgnoreCase(bare(String.join(",", clusterBy)))) {
            client.execute("alter table " + name + clustering);
        }
    }

    /** Drops the tables that were made for a load that failed, unless something else has filled them. */
    void undo() {
        created.stream()
                .filter(name -> client.list("select 1 from " + name + " limit 1", row -> true)
                        .isEmpty())
                .forEach(name -> client.execute("drop table " + name));
    }

    private String definition(Column column) {
        return sql.quote(column.name()) + " " + column.nativeType();
    }

    private static String bare(String columns) {
        return columns.replaceFirst("^LINEAR\\(", "").replaceAll("[\\s\"`()\\[\\]]", "");
    }
}
