package io.cairn.graphql.paging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of a list, in Relay's form. A list that has more to tell extends it. */
public class Connection<T> {
    /** An item and its place in the list. */
    public record Edge<T>(String cursor, T node) {}

    /** Where a page stands in its list. */
    public record PageInfo(
            boolean hasNextPage,
            boolean hasPreviousPage,
            @Nullable String startCursor,
            @Nullable String endCursor) {}

    private final List<Edge<T>> edges;
    private final PageInfo pageInfo;
    private final int totalCount;

    Connection(List<Edge<T>> edges, boolean hasPrevious, boolean hasNext, int totalCount) {
        this.edges = edges;
        this.pageInfo = edges.isEmpty()
                ? new PageInfo(hasNext, hasPrevious, null, null)
                : new PageInfo(
                        hasNext,
                        hasPrevious,
                        edges.get(0).cursor(),
                        edges.get(edges.size() - 1).cursor());
        this.totalCount = totalCount;
    }

    protected Connection(Connection<T> page) {
        this.edges = page.edges;
        this.pageInfo = page.pageInfo;
        this.totalCount = page.totalCount;
    }

    public List<Edge<T>> edges() {
        return edges;
    }

    public List<T> nodes() {
        return edges.stream().map(Edge::node).toList();
    }

    public PageInfo pageInfo() {
        return pageInfo;
    }

    public int totalCount() {
        return totalCount;
    }
}
