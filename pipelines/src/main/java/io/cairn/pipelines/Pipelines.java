package io.cairn.pipelines;

import static io.cairn.catalog.jooq.Tables.PIPELINE;
import static io.cairn.catalog.jooq.Tables.PIPELINE_VERSION;

import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Reads and stores pipelines. */
public final class Pipelines {
    private static final Condition NEWEST = PIPELINE_VERSION.VERSION.eq(PIPELINE.VERSION);

    private final Database database;

    public Pipelines(Database database) {
        this.database = database;
    }

    /** The newest version of each, by name. */
    public List<Pipeline> all() {
        return fetch(database.sql(), NEWEST);
    }

    public Optional<Pipeline> byName(String name) {
        return byName(database.sql(), name);
    }

    public static Optional<Pipeline> byName(DSLContext sql, String name) {
        return fetch(sql, NEWEST.and(PIPELINE.NAME.eq(Stored.text(name)))).stream()
                .findFirst();
    }

    /** As {@link #byName(String)}, but throws {@link CairnException} when there is none. */
    public Pipeline get(String name) {
        return byName(name).orElseThrow(() -> {
            String names = all().stream().limit(10).map(Pipeline::name).collect(Collectors.joining(", "));
            return new CairnException(
                    ErrorCode.NOT_FOUND,
                    "There is no pipeline named '" + name + "'. "
                            + (names.isEmpty() ? "Crawling a source makes one." : "Some that exist: " + names + "."));
        });
    }

    public Pipeline version(long id, int version) {
        return fetch(database.sql(), PIPELINE.ID.eq(id).and(PIPELINE_VERSION.VERSION.eq(version)))
                .get(0);
    }

    /** Creates the pipeline, or gives it a new version if the specification differs from its newest. */
    public static Pipeline save(Transaction transaction, String name, long sourceId, CrawlSpecification specification) {
        DSLContext sql = transaction.sql();
        String json = specification.toJson();
        Optional<Pipeline> old = byName(sql, name);
        if (old.isPresent() && old.get().specification().toJson().equals(json)) {
            return old.get();
        }
        Pipeline pipeline = new Pipeline(
                old.map(Pipeline::id).orElseGet(transaction::nextId),
                name,
                sourceId,
                old.map(Pipeline::version).orElse(0) + 1,
                specification);
        sql.insertInto(PIPELINE, PIPELINE.ID, PIPELINE.NAME, PIPELINE.SOURCE_ID, PIPELINE.VERSION)
                .values(pipeline.id(), name, sourceId, pipeline.version())
                .onConflict(PIPELINE.ID)
                .doUpdate()
                .set(PIPELINE.SOURCE_ID, sourceId)
                .set(PIPELINE.VERSION, pipeline.version())
                .execute();
        sql.insertInto(
                        PIPELINE_VERSION,
                        PIPELINE_VERSION.PIPELINE_ID,
                        PIPELINE_VERSION.VERSION,
                        PIPELINE_VERSION.SPECIFICATION,
                        PIPELINE_VERSION.CREATED_AT)
                .values(pipeline.id(), pipeline.version(), json, transaction.now())
                .execute();
        return pipeline;
    }

    private static List<Pipeline> fetch(DSLContext sql, Condition condition) {
        return sql.select(
                        PIPELINE.ID,
                        PIPELINE.NAME,
                        PIPELINE.SOURCE_ID,
                        PIPELINE_VERSION.VERSION,
                        PIPELINE_VERSION.SPECIFICATION)
                .from(PIPELINE)
                .join(PIPELINE_VERSION)
                .on(PIPELINE_VERSION.PIPELINE_ID.eq(PIPELINE.ID))
                .where(condition)
                .orderBy(PIPELINE.NAME)
                .fetch(row -> new Pipeline(
                        row.value1(),
                        row.value2(),
                        row.value3(),
                        row.value4(),
                        CrawlSpecification.parse(row.value5())));
    }
}
