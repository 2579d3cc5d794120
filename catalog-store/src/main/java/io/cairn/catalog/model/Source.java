package io.cairn.catalog.model;

import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import org.jspecify.annotations.Nullable;

/** One outside system, or the part of it that its addresses name. */
public record Source(
        long id,
        String name,
        String engine,
        NameCase nameCase,
        @Nullable String serverId) {
    public Fqn fqn() {
        return Fqn.of(name);
    }
}
