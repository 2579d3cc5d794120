package io.cairn.core.schema;

import org.jspecify.annotations.Nullable;

/**
 * A database or schema.
 *
 * @param nativeId the source's own id, if it outlasts a rename and is not soon reused
 */
public record ContainerDefinition(
        ContainerKind kind,
        String name,
        @Nullable String nativeId,
        @Nullable String comment,
        @Nullable String owner) {

    public static ContainerDefinition of(ContainerKind kind, String name) {
        return new ContainerDefinition(kind, name, null, null, null);
    }

    public ContainerDefinition withNativeId(@Nullable String value) {
        return new ContainerDefinition(kind, name, value, comment, owner);
    }

    public ContainerDefinition withComment(@Nullable String value) {
        return new ContainerDefinition(kind, name, nativeId, value, owner);
    }

    public ContainerDefinition withOwner(@Nullable String value) {
        return new ContainerDefinition(kind, name, nativeId, comment, value);
    }
}
