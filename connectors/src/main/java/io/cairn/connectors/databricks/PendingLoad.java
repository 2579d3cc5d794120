package io.cairn.connectors.databricks;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.warehouse.Json;
import io.cairn.connectors.warehouse.LoadDialect;
import io.cairn.connectors.warehouse.StagedTable;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A load whose files are all in a volume. Delta commits one table at a time, so a load is decided by noting it in the
 * control table, and is then applied by statements that may be repeated. Whoever finds the note can finish the load.
 * The note holds only names, never SQL.
 *
 * @param token the start of the files' names, which the number of a table follows; the last is the control table's
 */
record PendingLoad(String folder, String token, String tableId, Strategy strategy, List<Table> tables) {
    /** @param key the main table's key; in a child, the columns that hold it */
    record Table(String suffix, List<String> columns, List<String> key, boolean hasFiles) {}

    static PendingLoad parse(String note) {
        Json json = Json.parse(note);
        return new PendingLoad(
                json.get("folder").text(),
                json.get("token").text(),
                json.get("table").text(),
                Strategy.valueOf(json.get("strategy").text()),
                json.get("tables").items().stream()
                        .map(table -> new Table(
                                table.get("suffix").text(),
                                texts(table.get("columns")),
                                texts(table.get("key")),
                                table.get("files").text().equals("true")))
                        .toList());
    }

    private static List<String> texts(Json list) {
        return list.items().stream().map(Json::text).toList();
    }

    String note() {
        return JsonText.print(Map.of(
                "folder",
                folder,
                "token",
                token,
                "table",
                tableId,
                "strategy",
                strategy.name(),
                "tables",
                tables.stream()
                        .map(table -> Map.of(
                                "suffix",
                                table.suffix(),
                                "columns",
                                table.columns(),
                                "key",
                                table.key(),
                                "files",
                                table.hasFiles()))
                        .toList()));
    }

    /**
     * One statement for each table that changes. COPY INTO passes over the files that the table has loaded before.
     *
     * @param columnsOf a table's columns, by its suffix
     */
    List<String> statements(LoadDialect dialect, LoadTarget target, Function<String, List<Column>> columnsOf) {
        List<StagedTable> staged = new ArrayList<>();
        List<String> statements = new ArrayList<>();
        for (Table table : tables) {
            Map<String, Column> known =
                    columnsOf.apply(table.suffix()).stream().collect(Collectors.toMap(Column::name, column -> column));
            if (!known.keySet().containsAll(table.columns())) {
                throw new WarehouseFailure(ErrorCode.SOURCE_FAILED, "A column that it fills has been dropped.");
            }
            int index = staged.size();
            staged.add(new StagedTable(
                    dialect,
                    target.path(table.suffix()),
                    table.columns().stream().map(known::get).toList(),
                    table.key(),
                    rows(index)));
            statement(index, staged.get(index), staged.get(0)).ifPresent(statements::add);
        }
        return statements;
    }

    private Optional<String> statement(int index, StagedTable table, StagedTable main) {
        boolean hasFiles = tables.get(index).hasFiles();
        return switch (strategy) {
            case REPLACE -> Optional.of(hasFiles ? table.overwrite() : "delete from " + table.name());
            case APPEND ->
                Optional.of("copy into " + table.name() + " from (" + table.select() + " from " + literal(folder)
                                + ") fileformat = parquet pattern = " + literal(files(index)))
                        .filter(sql -> hasFiles);
            case MERGE ->
                Optional.of(index == 0 ? table.merge() : table.replaceChildrenOf(main, hasFiles))
                        .filter(sql -> tables.get(0).hasFiles());
        };
    }

    /** What follows FROM to read the new state. */
    String stateRows() {
        return rows(tables.size());
    }

    private String rows(int table) {
        return "read_files(" + literal(folder + files(table)) + ", format => 'parquet')";
    }

    /** A glob for the files of a table. */
    private String files(int table) {
        return token + "-" + table + "-*.parquet";
    }

    private static String literal(String text) {
        return DatabricksDialect.INSTANCE.literal(text);
    }
}
