package io.cairn.connectors.history;

/**
 * How much of a history could be seen.
 *
 * @param reason why not all, and the cure; empty if all
 */
public record Visibility(Extent extent, String reason) {
    public static final Visibility ALL = new Visibility(Extent.ALL, "");

    /** From most to least. */
    public enum Extent {
        ALL,
        SOME,
        NONE
    }

    public static Visibility some(String reason) {
        return new Visibility(Extent.SOME, reason);
    }

    public static Visibility none(String reason) {
        return new Visibility(Extent.NONE, reason);
    }
}
