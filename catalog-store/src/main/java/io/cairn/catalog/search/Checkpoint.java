package io.cairn.catalog.search;

import java.util.Map;

/** Which store a commit of the index was made from, and how far into its changes it goes. */
record Checkpoint(String storeId, long position) {
    /** Stands for a commit that is missing, unreadable or in another format. */
    static final Checkpoint NONE = new Checkpoint("", -1);

    private static final String FORMAT = "format";
    private static final String STORE = "store";
    private static final String POSITION = "position";

    static Checkpoint of(IndexFeed feed) {
        return new Checkpoint(feed.storeId(), feed.position());
    }

    static Checkpoint from(Map<String, String> commitData) {
        String storeId = commitData.get(STORE);
        String position = commitData.get(POSITION);
        return storeId == null
                        || position == null
                        || !Integer.toString(Documents.FORMAT).equals(commitData.get(FORMAT))
                ? NONE
                : new Checkpoint(storeId, Long.parseLong(position));
    }

    Map<String, String> toCommitData() {
        return Map.of(FORMAT, Integer.toString(Documents.FORMAT), STORE, storeId, POSITION, Long.toString(position));
    }

    /** Whether applying changes can take this checkpoint to {@code later}, or it is there already. */
    boolean leadsTo(Checkpoint later) {
        return position >= 0 && position <= later.position && storeId.equals(later.storeId);
    }

    /** Spares a short command the start-up cost of a record's own {@code equals}. */
    boolean isAt(Checkpoint other) {
        return position == other.position && storeId.equals(other.storeId);
    }
}
