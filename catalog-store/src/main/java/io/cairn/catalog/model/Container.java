package io.cairn.catalog.model;

import io.cairn.core.Fqn;
import io.cairn.core.schema.ContainerKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A source, database or schema. A source's own container has the source's id and no parent. */
public record Container(
        long id,
        long sourceId,
        @Nullable Long parentId,
        ContainerKind kind,
        Fqn fqn,
        @Nullable String comment,
        @Nullable String owner,
        @Nullable Instant retiredAt)
        implements Asset {}
