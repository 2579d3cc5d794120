package io.cairn.catalog.usage;

/** What one witness saw one user do with one query on one day. */
final class Count {
    record Key(String witness, boolean dated, int day, String user) {}

    final Key key;
    long queryId;
    long seen;
    /** The part of {@link #seen} that no other witness accounts for. */
    long counted;

    long lastAt = Long.MIN_VALUE;
    long recordedAt;

    Count(Key key) {
        this.key = key;
    }

    void add(long times, long millis) {
        seen += times;
        lastAt = Math.max(lastAt, millis);
    }
}
