package io.cairn.connectors.snowflake;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.warehouse.LoadState;
import io.cairn.connectors.warehouse.ParquetFiles;
import io.cairn.connectors.warehouse.StagedTable;
import io.cairn.connectors.warehouse.StagedWriter;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.connectors.warehouse.WarehouseTarget;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts files in a stage, copies them into temporary tables, and applies those with the state in one transaction. */
final class SnowflakeWriter extends StagedWriter {
    private static final String PARQUET =
            " file_format = (type = parquet use_logical_type = true binary_as_text = false null_if = ()) match_by_column_name = case_insensitive";

    private final WarehouseDialect sql = SnowflakeDialect.INSTANCE;
    private String stage = "";
    private boolean stageIsShared;

    SnowflakeWriter(WarehouseTarget target, Write write) {
        super(target, write);
    }

    @Override
    protected void prepareStage() {
        Optional<String> given = stagingBucket("@");
        stageIsShared = given.isPresent();
        stage = given.orElse("@" + scratch("STAGE")) + "/cairn/" + token + "/";
        if (!stageIsShared) {
            client.execute("create temporary stage " + scratch("STAGE"));
        }
    }

    @Override
    protected void upload(Path file, int table) {
        List<String> outcomes = client.list(
                "put " + sql.literal("file://" + file) + " " + sql.literal(stage + table + "/")
                        + " auto_compress = false overwrite = true",
                row -> row.getString("status"));
        if (!outcomes.equals(List.of("UPLOADED"))) {
            throw new WarehouseFailure(
                    ErrorCode.SOURCE_FAILED,
                    "A file did not reach the stage. Check that this machine can reach the account's cloud storage.");
        }
    }

    @Override
    protected void apply(String previousToken, String tableId) {
        List<StagedTable> tables = new ArrayList<>();
        for (TableWrite table : write.tables()) {
            tables.add(new StagedTable(
                    dialect,
                    target.path(table.suffix()),
                    table.columns(),
                    tables.isEmpty() ? write.key() : table.parentKey(),
                    copy(tables.size(), table.columns())));
        }
        String state = copy(tables.size(), control.columns());
        context.step("files copied");

        client.execute("begin");
        try {
            tables.forEach(table -> client.execute(statement(table, tables.get(0))));
            // This locks the control table, which other pipelines share, so it comes last.
            client.execute(control.store(state, "token", previousToken));
            if (!control.read().token().equals(token)) {
                throw LoadState.overtaken();
            }
            passPointOfNoReturn();
        } catch (CairnException e) {
            rollBack();
            throw e;
        }
        try {
            client.execute("commit");
        } catch (WarehouseFailure e) {
            throw outcomeUnknown(e);
        }
    }

    private String statement(StagedTable table, StagedTable main) {
        return switch (write.strategy()) {
            case REPLACE -> table.overwrite();
            case APPEND -> table.insert();
            case MERGE -> table.path().equals(main.path()) ? table.merge() : table.replaceChildrenOf(main, true);
        };
    }

    /** The clean-up that follows has DDL, which would commit what is left open. */
    private void rollBack() {
        ignoreCancels();
        try {
            client.execute("rollback");
        } catch (WarehouseFailure e) {
            client.close();
        }
    }

    /** Returns the name of the temporary table. */
    private String copy(int table, List<Column> columns) {
        String name = scratch("ROWS_" + table);
        client.execute(IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index + " " + stagedType(columns.get(index)))
                .collect(Collectors.joining(", ", "create temporary table " + name + " (", ")")));
        if (files.hasFiles(table)) {
            client.execute("copy into " + name + " from " + sql.literal(stage + table + "/") + PARQUET);
        }
        return name;
    }

    private static String stagedType(Column column) {
        return column.storage() == Storage.TEXT || ParquetFiles.isTemporal(column)
                ? "varchar"
                : String.valueOf(column.nativeType());
    }

    /** The name of a temporary object beside the target. */
    private String scratch(String purpose) {
        return sql.path(Listing.child(target.path(LoadTarget.MAIN).subList(0, 2), "_CAIRN_" + purpose + "_" + token));
    }

    /** A temporary stage goes with the session. */
    @Override
    protected void clearStage(boolean committed) {
        if (stageIsShared) {
            client.execute("remove " + sql.literal(stage));
        }
    }
}
