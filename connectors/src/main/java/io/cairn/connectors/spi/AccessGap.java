package io.cairn.connectors.spi;

/**
 * Something that a login may not see.
 *
 * @param total whether it sees nothing of that kind, rather than only a part
 * @param cure the statement or step that closes the gap
 */
public record AccessGap(Need need, boolean total, String problem, String cure) {
    /** What the stages of a crawl read. */
    public enum Need {
        INVENTORY,
        QUERY_HISTORY,
        ROWS
    }
}
