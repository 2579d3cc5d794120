package io.cairn.pipelines;

import static io.cairn.catalog.jooq.Tables.PIPELINE;
import static io.cairn.catalog.jooq.Tables.PIPELINE_VERSION;
import static io.cairn.catalog.jooq.Tables.SECRET_VALUE;
import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.format.Nearest;
import io.cairn.pipelines.runs.Runs;
import io.cairn.pipelines.schedules.Schedules;
import io.cairn.pipelines.secrets.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Reads and stores pipelines. A deleted one keeps its versions and runs, and goes on from them if it is applied again. */
public final class Pipelines {
    private static final Condition NEWEST = PIPELINE_VERSION.VERSION.eq(PIPELINE.VERSION);
    private static final Condition CURRENT = NEWEST.and(PIPELINE.DELETED_AT.isNull());

    private final Database database;

    public Pipelines(Database database) {
        this.database = database;
    }

    /** The newest version of each, by name. */
    public List<Pipeline> all() {
        return all(database.sql());
    }

    public static List<Pipeline> all(DSLContext sql) {
        return fetch(sql, CURRENT);
    }

    /** The newest versions, of deleted pipelines too. */
    public Map<Long, Pipeline> byIds(Collection<Long> ids) {
        return Batches.fetch(ids, batch -> fetch(database.sql(), NEWEST.and(PIPELINE.ID.in(batch)))).stream()
                .collect(Collectors.toMap(Pipeline::id, pipeline -> pipeline));
    }

    public Optional<Pipeline> byName(String name) {
        return byName(database.sql(), name);
    }

    public static Optional<Pipeline> byName(DSLContext sql, String name) {
        return fetch(sql, CURRENT.and(PIPELINE.NAME.eq(Stored.text(name)))).stream()
                .findFirst();
    }

    /** As {@link #byName(String)}, but throws {@link CairnException} when there is none. */
    public Pipeline get(String name) {
        return byName(name).orElseThrow(() -> {
            List<String> names = all().stream().map(Pipeline::name).toList();
            return new CairnException(
                    ErrorCode.NOT_FOUND,
                    "There is no pipeline named '" + name + "'. "
                            + (names.isEmpty()
                                    ? "Crawling a source, or applying a file, makes one."
                                    : Nearest.advice(name, names)));
        });
    }

    public static Pipeline newest(DSLContext sql, long id) {
        return fetch(sql, NEWEST.and(PIPELINE.ID.eq(id))).get(0);
    }

    public Pipeline version(long id, int version) {
        return fetch(database.sql(), PIPELINE.ID.eq(id).and(PIPELINE_VERSION.VERSION.eq(version)))
                .get(0);
    }

    /** Newest first. */
    public Map<Long, List<Pipeline>> versions(Collection<Long> ids) {
        return Batches.fetchGroups(
                ids,
                batch -> fetch(database.sql(), PIPELINE.ID.in(batch)).stream()
                        .collect(Collectors.groupingBy(Pipeline::id)));
    }

    /**
     * Creates the pipeline, or gives it a new version if the specification differs from its newest. Each version has a
     * secret of its own, or a run that was queued earlier would send a new password to an old server.
     *
     * @param kept the values of the specification's {@code KEPT_} variables
     */
    public static Pipeline save(
            Transaction transaction,
            Secrets secrets,
            PipelineSpecification specification,
            Map<String, String> kept,
            Author author) {
        DSLContext sql = transaction.sql();
        String name = specification.document().required("name");
        Optional<Pipeline> old =
                fetch(sql, NEWEST.and(PIPELINE.NAME.eq(name))).stream().findFirst();
        Pipeline pipeline = old.filter(same -> !same.deleted()
                        && (author.confined() || !same.confined())
                        && same.specification()
                                .document()
                                .flatten()
                                .equals(specification.document().flatten()))
                .orElseGet(() -> addVersion(transaction, old, specification, author));

        secrets.replace(transaction, pipeline.keptSecret(), kept);
        specification
                .timetable()
                .ifPresentOrElse(
                        timetable -> Schedules.save(
                                transaction,
                                name,
                                true,
                                pipeline.id(),
                                timetable,
                                specification.concurrency(),
                                List.of()),
                        () -> Schedules.remove(transaction, name, true));
        return pipeline;
    }

    private static Pipeline addVersion(
            Transaction transaction, Optional<Pipeline> old, PipelineSpecification specification, Author author) {
        DSLContext sql = transaction.sql();
        long id = old.map(Pipeline::id).orElseGet(transaction::nextId);
        int version = old.map(Pipeline::version).orElse(0) + 1;
        Long sourceId = old.filter(same -> same.specification().sourceAddress().equals(specification.sourceAddress()))
                .map(Pipeline::sourceId)
                .orElse(null);
        sql.insertInto(PIPELINE, PIPELINE.ID, PIPELINE.NAME, PIPELINE.VERSION)
                .values(id, specification.document().required("name"), version)
                .onConflict(PIPELINE.ID)
                .doUpdate()
                .set(PIPELINE.SOURCE_ID, sourceId)
                .set(PIPELINE.VERSION, version)
                .setNull(PIPELINE.DELETED_AT)
                .execute();
        sql.insertInto(PIPELINE_VERSION)
                .set(PIPELINE_VERSION.PIPELINE_ID, id)
                .set(PIPELINE_VERSION.VERSION, version)
                .set(PIPELINE_VERSION.SPECIFICATION, specification.document().toJson())
                .set(PIPELINE_VERSION.CONFINED, author.confined())
                .set(PIPELINE_VERSION.CREATED_BY, author.name())
                .set(PIPELINE_VERSION.CREATED_AT, transaction.now())
                .execute();
        return newest(sql, id);
    }

    public static Pipeline setSource(Transaction transaction, long id, long sourceId) {
        transaction
                .sql()
                .update(PIPELINE)
                .set(PIPELINE.SOURCE_ID, sourceId)
                .where(PIPELINE.ID.eq(id))
                .execute();
        return newest(transaction.sql(), id);
    }

    public static void delete(Transaction transaction, Pipeline pipeline) {
        transaction
                .sql()
                .update(PIPELINE)
                .set(PIPELINE.DELETED_AT, transaction.now())
                .setNull(PIPELINE.ORIGIN)
                .where(PIPELINE.ID.eq(pipeline.id()))
                .execute();
        Schedules.remove(transaction, pipeline.name(), true);
        transaction
                .sql()
                .deleteFrom(SECRET_VALUE)
                .where(SECRET_VALUE.SECRET_NAME.startsWith(keptSecretPrefix(pipeline.id())))
                .execute();
    }

    static String keptSecretPrefix(long id) {
        return "#pipeline:" + id + ":";
    }

    /** Forgets the secrets of versions that were replaced over an hour ago, and so will not be run again. */
    public static void dropOldSecrets(Transaction transaction, long id) {
        DSLContext sql = transaction.sql();
        int settled = requireNonNullElse(
                sql.select(DSL.max(PIPELINE_VERSION.VERSION))
                        .from(PIPELINE_VERSION)
                        .where(
                                PIPELINE_VERSION.PIPELINE_ID.eq(id),
                                PIPELINE_VERSION.CREATED_AT.lt(
                                        transaction.now() - Duration.ofHours(1).toMillis()))
                        .fetchSingle()
                        .value1(),
                0);
        if (settled > 1 && Runs.unfinished(sql, id).isEmpty()) {
            List<String> wanted = sql.select(PIPELINE_VERSION.VERSION)
                    .from(PIPELINE_VERSION)
                    .where(PIPELINE_VERSION.PIPELINE_ID.eq(id), PIPELINE_VERSION.VERSION.ge(settled))
                    .fetch(row -> keptSecretPrefix(id) + row.value1());
            sql.deleteFrom(SECRET_VALUE)
                    .where(
                            SECRET_VALUE.SECRET_NAME.startsWith(keptSecretPrefix(id)),
                            SECRET_VALUE.SECRET_NAME.notIn(wanted))
                    .execute();
        }
    }

    private static List<Pipeline> fetch(DSLContext sql, Condition condition) {
        return sql.select(
                        PIPELINE.ID,
                        PIPELINE.NAME,
                        PIPELINE.SOURCE_ID,
                        PIPELINE_VERSION.VERSION,
                        PIPELINE_VERSION.SPECIFICATION,
                        PIPELINE_VERSION.CONFINED,
                        PIPELINE_VERSION.CREATED_BY,
                        PIPELINE_VERSION.CREATED_AT,
                        PIPELINE.DELETED_AT)
                .from(PIPELINE)
                .join(PIPELINE_VERSION)
                .on(PIPELINE_VERSION.PIPELINE_ID.eq(PIPELINE.ID))
                .where(condition)
                .orderBy(PIPELINE.NAME, PIPELINE_VERSION.VERSION.desc())
                .fetch(row -> new Pipeline(
                        row.value1(),
                        row.value2(),
                        row.value3(),
                        row.value4(),
                        new PipelineSpecification(Fields.fromJson(row.value5())),
                        row.value6(),
                        row.value7(),
                        Instant.ofEpochMilli(row.value8()),
                        row.value9() != null));
    }
}
