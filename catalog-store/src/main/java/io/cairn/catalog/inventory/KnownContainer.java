package io.cairn.catalog.inventory;

import io.cairn.core.schema.ContainerDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a writer needs to know of a stored container. Its path starts below the source. */
record KnownContainer(
        long id,
        @Nullable Long parentId,
        List<String> path,
        ContainerDefinition definition,
        boolean placeholder,
        boolean retired,
        long lastListing) {

    boolean exists() {
        return !placeholder && !retired;
    }

    List<String> pathOf(String child) {
        List<String> childPath = new ArrayList<>(path);
        childPath.add(child);
        return childPath;
    }
}
