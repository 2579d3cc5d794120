package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Direction;
import java.util.List;

/** A link with the direction in which it was followed, which decides what its other end is. */
record Hop<L>(L link, Direction direction) {
    static <L> List<Hop<L>> all(List<L> links, Direction direction) {
        return links.stream().map(link -> new Hop<>(link, direction)).toList();
    }
}
