package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.RUN;

import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Fingerprint;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.DSLContext;

/** Keeps a load's target to one writer. A lease lasts while its run does, and the run's heartbeat renews both. */
public record Leases(Database database) {
    /** Takes the lease, or else returns the run that has it. */
    public Optional<Long> take(String target, long runId) {
        String key = new Fingerprint().add(target).toString();
        new Runs(database).failAbandoned();
        Function<DSLContext, Optional<Long>> holder = sql -> sql.select(RUN.ID)
                .from(RUN)
                .where(RUN.STATUS.eq(RunStatus.RUNNING.name()), RUN.LEASE.eq(key), RUN.ID.ne(runId))
                .limit(1)
                .fetchOptional(RUN.ID);
        return holder.apply(database.sql())
                .or(() -> database.writeAndGet(transaction -> {
                    Optional<Long> other = holder.apply(transaction.sql());
                    if (other.isEmpty()) {
                        transaction
                                .sql()
                                .update(RUN)
                                .set(RUN.LEASE, key)
                                .where(RUN.ID.eq(runId))
                                .execute();
                    }
                    return other;
                }));
    }
}
