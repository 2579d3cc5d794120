package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One dataset's columns and nested fields, arranged by parent. */
final class ColumnTree {
    private final Map<List<String>, List<Column>> byParent;

    ColumnTree(List<Column> columns) {
        byParent = columns.stream().collect(Collectors.groupingBy(column -> above(column.path())));
    }

    /** The empty path gives the top-level columns. */
    List<Column> under(List<String> path) {
        return byParent.getOrDefault(path, List.of());
    }

    /** Each column below a path, followed by its fields. */
    Stream<Column> depthFirst(List<String> path) {
        return under(path).stream().flatMap(column -> Stream.concat(Stream.of(column), depthFirst(column.path())));
    }

    @Nullable
    Column parentOf(Column column) {
        if (!column.isNested()) {
            return null;
        }
        List<String> path = above(column.path());
        return under(above(path)).stream()
                .filter(parent -> parent.path().equals(path))
                .findFirst()
                .orElse(null);
    }

    private static List<String> above(List<String> path) {
        return path.subList(0, path.size() - 1);
    }
}
