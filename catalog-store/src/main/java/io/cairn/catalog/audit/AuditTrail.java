package io.cairn.catalog.audit;

import static io.cairn.catalog.jooq.Tables.AUDIT_ENTRY;

import io.cairn.catalog.model.Page;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import java.time.Instant;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The record of changes. An entry commits with its change, and never holds a secret. */
public final class AuditTrail {
    private static final int LONGEST_DETAIL = 2_000;

    /**
     * One change.
     *
     * @param subject an asset's name, or {@code kind:name}
     */
    public record Entry(long id, Instant time, String actor, String action, String subject, String detail) {}

    private final DSLContext sql;

    public AuditTrail(Database database) {
        this.sql = database.sql();
    }

    public static void record(Transaction transaction, String actor, String action, String subject, String detail) {
        BulkInsert row = BulkInsert.of(
                AUDIT_ENTRY.ID,
                AUDIT_ENTRY.MADE_AT,
                AUDIT_ENTRY.ACTOR,
                AUDIT_ENTRY.VERB,
                AUDIT_ENTRY.SUBJECT,
                AUDIT_ENTRY.DETAIL);
        row.add(
                transaction.nextId(),
                transaction.now(),
                actor,
                action,
                subject,
                detail.length() > LONGEST_DETAIL ? detail.substring(0, LONGEST_DETAIL) + "..." : detail);
        row.execute(transaction);
    }

    /** Newest first, of one subject or of all, starting below the given id. */
    public Page<Entry> page(@Nullable String subject, @Nullable Long afterId, int size) {
        Condition wanted = subject == null ? DSL.noCondition() : AUDIT_ENTRY.SUBJECT.eq(Stored.text(subject));
        List<Entry> rows = sql.selectFrom(AUDIT_ENTRY)
                .where(wanted, afterId == null ? DSL.noCondition() : AUDIT_ENTRY.ID.lt(afterId))
                .orderBy(AUDIT_ENTRY.ID.desc())
                .limit(size + 1)
                .fetch(row -> new Entry(
                        row.get(AUDIT_ENTRY.ID),
                        Instant.ofEpochMilli(row.get(AUDIT_ENTRY.MADE_AT)),
                        row.get(AUDIT_ENTRY.ACTOR),
                        row.get(AUDIT_ENTRY.VERB),
                        row.get(AUDIT_ENTRY.SUBJECT),
                        row.get(AUDIT_ENTRY.DETAIL)));
        return Page.ofOneMore(rows, size, sql.fetchCount(AUDIT_ENTRY, wanted));
    }
}
