package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.SOURCE;
import static io.cairn.catalog.jooq.Tables.SOURCE_ADDRESS;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.model.SourceAddress;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ContainerKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jooq.DSLContext;

/** Finds and registers sources. */
public final class Sources {
    private static final String WHOLE_SERVER = "";

    private final Database database;

    public Sources(Database database) {
        this.database = database;
    }

    /** By name. */
    public List<Source> all() {
        return all(database.sql());
    }

    public static List<Source> all(DSLContext sql) {
        return sql.select(SOURCE.ID, CONTAINER.NAME, SOURCE.ENGINE, SOURCE.NAME_CASE, SOURCE.SERVER_ID)
                .from(SOURCE)
                .join(CONTAINER)
                .on(CONTAINER.ID.eq(SOURCE.ID))
                .orderBy(CONTAINER.NAME)
                .fetch(row -> new Source(
                        row.value1(), row.value2(), row.value3(), NameCase.valueOf(row.value4()), row.value5()));
    }

    public Optional<Source> byName(String name) {
        return all().stream().filter(source -> source.name().equals(name)).findFirst();
    }

    public Optional<Source> byId(long id) {
        return all().stream().filter(source -> source.id() == id).findFirst();
    }

    /** The addresses of all sources, the oldest source's first. */
    public List<SourceAddress> addresses() {
        return addresses(database.sql());
    }

    public static List<SourceAddress> addresses(DSLContext sql) {
        return sql.select(SOURCE_ADDRESS.SOURCE_ID, SOURCE_ADDRESS.SERVER, SOURCE_ADDRESS.DATABASE_NAME)
                .from(SOURCE_ADDRESS)
                .orderBy(SOURCE_ADDRESS.SOURCE_ID, SOURCE_ADDRESS.SERVER, SOURCE_ADDRESS.DATABASE_NAME)
                .fetch(row -> new SourceAddress(
                        row.value1(), row.value2(), row.value3().equals(WHOLE_SERVER) ? null : row.value3()));
    }

    /** The name must be free. */
    public static Source create(Transaction transaction, String name, String engine, NameCase nameCase) {
        long id = transaction.nextId();
        transaction
                .sql()
                .insertInto(CONTAINER)
                .set(CONTAINER.ID, id)
                .set(CONTAINER.SOURCE_ID, id)
                .set(CONTAINER.KIND, ContainerKind.SOURCE.name())
                .set(CONTAINER.NAME, name)
                .set(CONTAINER.FQN, Fqn.quote(name))
                .set(CONTAINER.PLACEHOLDER, false)
                .set(CONTAINER.LAST_LISTING, 0L)
                .execute();
        transaction
                .sql()
                .insertInto(SOURCE)
                .set(SOURCE.ID, id)
                .set(SOURCE.ENGINE, engine)
                .set(SOURCE.NAME_CASE, nameCase.name())
                .set(SOURCE.STRUCTURE_CHANGE, 0L)
                .execute();
        return new Source(id, name, engine, nameCase, null);
    }

    /** The address must be free. */
    public static void addAddress(Transaction transaction, SourceAddress address) {
        transaction
                .sql()
                .insertInto(SOURCE_ADDRESS)
                .set(SOURCE_ADDRESS.SOURCE_ID, address.sourceId())
                .set(SOURCE_ADDRESS.SERVER, address.server())
                .set(SOURCE_ADDRESS.DATABASE_NAME, Objects.requireNonNullElse(address.database(), WHOLE_SERVER))
                .execute();
    }
}
