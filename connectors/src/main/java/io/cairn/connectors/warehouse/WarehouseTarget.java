package io.cairn.connectors.warehouse;

import io.cairn.connectors.load.Cancellation;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.LoadWriter;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.core.CairnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A warehouse's table as the target of a load. */
public abstract class WarehouseTarget implements LoadTarget {
    protected final LoadDialect dialect;
    protected final LoadContext context;
    protected final LoadState control;

    private final List<String> path;
    private final Cancellation.Registration cancellation;
    private final Map<String, List<Column>> columns = new HashMap<>();
    private LoadState.@Nullable Row row;

    /** Takes over the dialect's client. */
    protected WarehouseTarget(LoadDialect dialect, TargetRequest request, LoadContext context) {
        this.dialect = dialect;
        this.context = context;
        try {
            this.path = dialect.path(request.table());
            this.cancellation = context.cancellation().onCancel(dialect.client()::cancel);
        } catch (CairnException e) {
            dialect.client().close();
            throw e;
        }
        this.control = new LoadState(dialect, path, request.pipeline());
    }

    protected abstract StagedWriter writer(Write write);

    /** The pipeline's row, with no load pending in it. */
    protected LoadState.Row settledRow() {
        return control.read();
    }

    /** The row on which this load builds. */
    final LoadState.Row row() {
        if (row == null) {
            row = settledRow();
        }
        return row;
    }

    /** From here on a cancel is not passed on, so that a commit or a clean-up is not cut short. */
    final void ignoreCancels() {
        cancellation.close();
        dialect.client().resume();
    }

    @Override
    public final List<String> path(String suffix) {
        return dialect.withSuffix(path, suffix);
    }

    @Override
    public final Optional<List<Column>> columns(String suffix) {
        return Optional.of(columns.computeIfAbsent(suffix, unused -> dialect.columns(path(suffix))))
                .filter(found -> !found.isEmpty());
    }

    @Override
    public final Column storedAs(Column column) {
        return dialect.storedAs(column);
    }

    @Override
    public final boolean canWiden(String suffix, Column existing, Column wider) {
        return dialect.canWiden(existing, wider);
    }

    @Override
    public final long countRows() {
        return Long.parseLong(dialect.client()
                .row("select count(*) from " + dialect.client().dialect().path(path))
                .get(0));
    }

    @Override
    public final Optional<SavedState> state() {
        return Optional.ofNullable(row().state())
                .filter(state -> columns(MAIN).isPresent()
                        && row().tableId().equals(dialect.facts(path).id()));
    }

    @Override
    public final byte[] attachment() {
        return control.attachment();
    }

    @Override
    public final LoadWriter begin(Write write) {
        StagedWriter writer = writer(write);
        try {
            writer.start();
            return writer;
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    @Override
    public final void close() {
        cancellation.close();
        dialect.client().close();
    }
}
