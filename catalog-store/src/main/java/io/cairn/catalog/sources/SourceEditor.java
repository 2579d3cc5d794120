package io.cairn.catalog.sources;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.FORMER_NAME;
import static io.cairn.catalog.jooq.Tables.HIDDEN_VALUES;
import static io.cairn.catalog.jooq.Tables.PIPELINE;
import static io.cairn.catalog.jooq.Tables.RUN;
import static io.cairn.catalog.jooq.Tables.SOURCE;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Renames, retires and merges sources. No asset is deleted, and old names go on resolving. */
public record SourceEditor(Database database, String actor) {
    private static final long ABOVE_SOURCES = 0;
    private static final int LONGEST_NAME = 200;

    public static void checkName(String name) {
        if (name.isBlank() || name.length() > LONGEST_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "A source's name must have 1 to " + LONGEST_NAME + " printable characters.");
        }
    }

    public void rename(Source source, String name) {
        checkName(name);
        database.write(transaction -> {
            if (Sources.all(transaction.sql()).stream()
                    .anyMatch(other -> other.name().equals(name))) {
                throw new CairnException(
                        ErrorCode.CONFLICT,
                        "There is already a source named '" + name + "'. Choose another name, or merge the two.");
            }
            setName(transaction, source, name, source.id());
            AuditTrail.record(transaction, actor, "rename", "source:" + name, "from " + source.name());
        });
    }

    /** Retires the source with all that is in it. A later crawl of one of its addresses brings it back, with its curation. */
    public void retire(Source source) {
        database.write(transaction -> {
            retire(transaction, source);
            AuditTrail.record(transaction, actor, "delete", "source:" + source.name(), "");
        });
        Propagation.redo(database);
    }

    /** Makes one source of two, which takes over the other's addresses, pipelines, assets, edges and curation. */
    public void merge(Source from, Source into) {
        if (from.id() == into.id() || !from.engine().equals(into.engine())) {
            throw new CairnException(
                    ErrorCode.CONFLICT, "Only two different sources of the same engine can be merged.");
        }
        database.write(transaction -> {
            if (transaction
                    .sql()
                    .fetchExists(
                            RUN.join(PIPELINE).on(PIPELINE.ID.eq(RUN.PIPELINE_ID)),
                            RUN.FINISHED_AT.isNull(),
                            PIPELINE.SOURCE_ID.in(from.id(), into.id()))) {
                throw new CairnException(
                        ErrorCode.CONFLICT, "A pipeline of one of the two is running. Wait for it, or cancel it.");
            }
            new SourceMerger(transaction, from, into).merge();
            retire(transaction, from);
            setName(transaction, from, from.name() + " (merged " + from.id() + ")", into.id());
            touch(transaction, into);
            AuditTrail.record(transaction, actor, "merge", "source:" + into.name(), "from " + from.name());
        });
        Propagation.redo(database);
    }

    /** Whether viewers get counts only in the source's profiles. */
    public void setValuesHidden(Source source, boolean hidden) {
        database.write(transaction -> {
            transaction
                    .sql()
                    .deleteFrom(HIDDEN_VALUES)
                    .where(HIDDEN_VALUES.SOURCE_ID.eq(source.id()))
                    .execute();
            if (hidden) {
                transaction
                        .sql()
                        .insertInto(HIDDEN_VALUES)
                        .set(HIDDEN_VALUES.SOURCE_ID, source.id())
                        .execute();
            }
            AuditTrail.record(
                    transaction, actor, hidden ? "hide values" : "show values", "source:" + source.name(), "");
        });
    }

    public Set<Long> withHiddenValues() {
        return database.sql().selectFrom(HIDDEN_VALUES).fetchSet(HIDDEN_VALUES.SOURCE_ID);
    }

    private static void retire(Transaction transaction, Source source) {
        DSLContext sql = transaction.sql();
        sql.update(CONTAINER)
                .set(CONTAINER.RETIRED_AT, transaction.now())
                .where(CONTAINER.SOURCE_ID.eq(source.id()), CONTAINER.RETIRED_AT.isNull())
                .execute();
        sql.update(DATASET)
                .set(DATASET.RETIRED_AT, transaction.now())
                .where(DATASET.SOURCE_ID.eq(source.id()), DATASET.RETIRED_AT.isNull())
                .execute();
        touch(transaction, source);
    }

    /** @param heir what the old name is to resolve to */
    private static void setName(Transaction transaction, Source source, String name, long heir) {
        DSLContext sql = transaction.sql();
        sql.update(CONTAINER)
                .set(CONTAINER.NAME, name)
                .where(CONTAINER.ID.eq(source.id()))
                .execute();
        sql.update(CONTAINER)
                .set(CONTAINER.FQN, requalified(source, name))
                .where(CONTAINER.SOURCE_ID.eq(source.id()))
                .execute();
        sql.insertInto(
                        FORMER_NAME,
                        FORMER_NAME.PARENT_ID,
                        FORMER_NAME.NAME,
                        FORMER_NAME.ASSET_ID,
                        FORMER_NAME.CHANGE_NUMBER)
                .values(ABOVE_SOURCES, source.name(), heir, transaction.changeNumber())
                .execute();
        touch(transaction, source);
    }

    /** The name of a container of the source, under another source's name. */
    static Field<String> requalified(Source source, String name) {
        String old = Fqn.quote(source.name());
        return DSL.concat(
                DSL.val(Fqn.quote(name)), DSL.substring(CONTAINER.FQN, old.codePointCount(0, old.length()) + 1));
    }

    /** Has the source indexed again, and its views analysed again. */
    private static void touch(Transaction transaction, Source source) {
        transaction
                .sql()
                .update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.SOURCE_ID.eq(source.id()))
                .execute();
        transaction
                .sql()
                .update(SOURCE)
                .set(SOURCE.STRUCTURE_CHANGE, transaction.changeNumber())
                .where(SOURCE.ID.eq(source.id()))
                .execute();
    }
}
