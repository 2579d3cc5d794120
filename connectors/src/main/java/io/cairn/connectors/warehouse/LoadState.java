package io.cairn.connectors.warehouse;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Commit;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.sqlload.ControlTable;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pipeline's row in the control table beside its target. A new row travels as a staged file, like the data. */
public final class LoadState {
    private static final List<String> KEY = List.of("target_table", "pipeline");
    private static final List<String> TEXTS = List.of(
            "target_table",
            "pipeline",
            "token",
            "table_id",
            "load_sequence",
            "load_id",
            "attempt",
            "state",
            "attachment",
            "pending");

    /**
     * A stored row.
     *
     * @param token names the write that stored it; empty if none has
     * @param pending a load that is decided but may not have reached the tables; empty if there is none
     */
    public record Row(
            String token, String tableId, @Nullable SavedState state, String pending) {
        static final Row NONE = new Row("", "", null, "");
    }

    private final LoadDialect dialect;
    private final WarehouseDialect sql;
    private final List<String> path;
    private final String target;
    private final String pipeline;
    private boolean exists;

    LoadState(LoadDialect dialect, List<String> targetPath, String pipeline) {
        this.dialect = dialect;
        this.sql = dialect.client().dialect();
        this.path = List.of(targetPath.get(0), targetPath.get(1), ControlTable.NAME);
        this.target = targetPath.get(2);
        this.pipeline = pipeline;
    }

    public Row read() {
        List<String> cells = select("token", "table_id", "load_sequence", "load_id", "attempt", "state", "pending");
        if (cells.isEmpty()) {
            return Row.NONE;
        }
        SavedState state = cells.get(0).isEmpty()
                ? null
                : new SavedState(
                        Long.parseLong(cells.get(2)), cells.get(3), Integer.parseInt(cells.get(4)), cells.get(5));
        return new Row(cells.get(0), cells.get(1), state, cells.get(6));
    }

    byte[] attachment() {
        return select("attachment").stream()
                .findFirst()
                .map(Base64.getDecoder()::decode)
                .orElse(new byte[0]);
    }

    private List<String> select(String... names) {
        return !exists()
                ? List.of()
                : dialect.client()
                        .row(Arrays.stream(names).map(sql::quote).collect(Collectors.joining(", ", "select ", " from "))
                                + name() + " t where " + isOurs());
    }

    private boolean exists() {
        exists = exists || !dialect.columns(path).isEmpty();
        return exists;
    }

    void create() {
        if (!exists()) {
            dialect.client()
                    .execute(TEXTS.stream()
                            .map(name -> sql.quote(name) + " string")
                            .collect(Collectors.joining(", ", "create table if not exists " + name() + " (", ")")));
            exists = true;
        }
    }

    public List<Column> columns() {
        return TEXTS.stream()
                .map(name -> Column.text(name).withNativeType("string"))
                .toList();
    }

    /** The row to store. The caller owns the batch. */
    Batch batch(LoadContext context, String token, String tableId, Commit commit) {
        SavedState state = commit.state();
        List<String> cells = List.of(
                target,
                pipeline,
                token,
                tableId,
                Long.toString(state.sequence()),
                state.loadId(),
                Integer.toString(state.attempt()),
                state.document(),
                Base64.getEncoder().encodeToString(commit.attachment()),
                "");
        Batch batch = Batch.allocate(context.allocator(), columns());
        for (int index = 0; index < cells.size(); index++) {
            batch.set(index, 0, cells.get(index));
        }
        batch.finish(1);
        return batch;
    }

    /** The statement that stores the staged row, unless the stored one has another value in a column. */
    public String store(String rows, String column, String expected) {
        return new StagedTable(dialect, path, columns(), KEY, rows).mergeWhere(has(column, expected));
    }

    /** The statement that notes a pending load, unless another write has come since the one with this token. */
    public String claim(String token, String pending) {
        return "merge into " + name() + " t using (select 1 as one) s on " + isOurs()
                + " when matched and " + has("token", token) + " and " + has("pending", "") + " then update set "
                + sql.quote("pending") + " = " + sql.literal(pending)
                + " when not matched then insert "
                + Stream.of("target_table", "pipeline", "pending")
                        .map(sql::quote)
                        .collect(Collectors.joining(", ", "(", ")"))
                + " values " + sql.literals(List.of(target, pipeline, pending));
    }

    /** The statement that gives a pending load up. */
    public String release(String pending) {
        return "update " + name() + " t set " + sql.quote("pending") + " = '' where " + isOurs() + " and "
                + has("pending", pending);
    }

    /** The same for all loads of this pipeline into this table, and fit for a folder's name. */
    public String folder() {
        return UUID.nameUUIDFromBytes((path + "\0" + target + "\0" + pipeline).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    public String name() {
        return sql.path(path);
    }

    private String isOurs() {
        return "t." + sql.quote("target_table") + " = " + sql.literal(target) + " and t." + sql.quote("pipeline")
                + " = " + sql.literal(pipeline);
    }

    private String has(String column, String value) {
        return "coalesce(t." + sql.quote(column) + ", '') = " + sql.literal(value);
    }

    public static CairnException overtaken() {
        return new CairnException(
                ErrorCode.TARGET_CHANGED,
                "Another run of this pipeline committed first, so this one wrote nothing. Run it again.");
    }
}
