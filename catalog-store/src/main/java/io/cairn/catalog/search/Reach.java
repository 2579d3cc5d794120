package io.cairn.catalog.search;

/** How far a search looks for the typed words. */
enum Reach {
    NAMES(false, false),
    MISTYPED_NAMES(false, true),
    NAMES_AND_DESCRIPTIONS(true, false),
    MISTYPED_NAMES_AND_DESCRIPTIONS(true, true);

    private final boolean descriptions;
    private final boolean typos;

    Reach(boolean descriptions, boolean typos) {
        this.descriptions = descriptions;
        this.typos = typos;
    }

    boolean descriptions() {
        return descriptions;
    }

    boolean typos() {
        return typos;
    }

    Reach withTypos() {
        return descriptions ? MISTYPED_NAMES_AND_DESCRIPTIONS : MISTYPED_NAMES;
    }
}
