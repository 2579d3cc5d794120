package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Container;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ContainerKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Reads sources, databases and schemas as assets. */
public final class Containers {
    private static final Condition EXISTS = CONTAINER.RETIRED_AT.isNull().and(CONTAINER.PLACEHOLDER.isFalse());

    private final DSLContext sql;

    public Containers(Database database) {
        this.sql = database.sql();
    }

    public Map<Long, Container> byIds(Collection<Long> ids) {
        return Batches.fetch(ids, batch -> fetch(CONTAINER.ID.in(batch))).stream()
                .collect(Collectors.toMap(Container::id, container -> container));
    }

    /** The containers of the sources themselves, by name. */
    public List<Container> roots() {
        return fetch(CONTAINER.PARENT_ID.isNull().and(EXISTS));
    }

    /** The containers that exist directly under each parent, by name. */
    public Map<Long, List<Container>> childrenOf(Collection<Long> parentIds) {
        return Batches.fetchGroups(
                parentIds,
                batch -> fetch(CONTAINER.PARENT_ID.in(batch).and(EXISTS)).stream()
                        .collect(Collectors.groupingBy(container -> requireNonNull(container.parentId()))));
    }

    List<Container> fetch(Condition condition) {
        return sql.select(
                        CONTAINER.ID,
                        CONTAINER.SOURCE_ID,
                        CONTAINER.PARENT_ID,
                        CONTAINER.KIND,
                        CONTAINER.FQN,
                        CONTAINER.COMMENT,
                        CONTAINER.OWNER,
                        CONTAINER.RETIRED_AT)
                .from(CONTAINER)
                .where(condition)
                .orderBy(CONTAINER.NAME)
                .fetch(row -> new Container(
                        row.value1(),
                        row.value2(),
                        row.value3(),
                        ContainerKind.valueOf(row.value4()),
                        Fqn.parse(row.value5()),
                        row.value6(),
                        row.value7(),
                        Stored.instantOrNull(row.value8())));
    }
}
