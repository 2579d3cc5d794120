package io.cairn.connectors.databricks;

import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.warehouse.LoadState;
import io.cairn.connectors.warehouse.StagedWriter;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.connectors.warehouse.WarehouseTarget;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A Delta table as the target of a load. */
final class DatabricksTarget extends WarehouseTarget {
    private static final int MOST_ATTEMPTS = 8;

    DatabricksTarget(Address address, TargetRequest request, LoadContext context) {
        super(
                DatabricksLoads.open(
                        address,
                        Map.of(
                                "VolumeOperationAllowedLocalPaths",
                                workFolder(context).toString())),
                request,
                context);
    }

    /** The only folder from which the driver may upload. */
    static Path workFolder(LoadContext context) {
        return context.workFolder().toAbsolutePath().normalize();
    }

    @Override
    protected StagedWriter writer(Write write) {
        return new DatabricksWriter(this, write);
    }

    /** Finishes a load that was decided, since the state is not known until it has been. */
    @Override
    protected LoadState.Row settledRow() {
        LoadState.Row row = control.read();
        if (row.pending().isEmpty()) {
            return row;
        }
        PendingLoad load = PendingLoad.parse(row.pending());
        try {
            if (columns(MAIN).isEmpty() || !dialect.facts(path(MAIN)).id().equals(load.tableId())) {
                execute(control.release(row.pending()));
            } else {
                load.statements(dialect, this, suffix -> columns(suffix).orElse(List.of()))
                        .forEach(this::execute);
                execute(control.store(load.stateRows(), "pending", row.pending()));
                context.warn("An earlier load had been cut off while it was applied, and was finished first.");
            }
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            if (control.read().pending().equals(row.pending())) {
                throw new CairnException(
                        ErrorCode.TARGET_FAILED,
                        "An earlier load was cut off and cannot be finished. " + e.getMessage()
                                + " Mend the cause, or give that load up by emptying its column pending in "
                                + control.name() + ", and then run a full refresh.");
            }
        }
        return control.read();
    }

    /** Runs a statement again if another writer's commit came between, as happens in the shared control table. */
    void execute(String sql) {
        for (int attempt = 1; ; attempt++) {
            try {
                dialect.client().execute(sql);
                return;
            } catch (WarehouseFailure e) {
                if (e.code() != ErrorCode.CONFLICT || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(200L * attempt)));
            }
        }
    }
}
