package io.cairn.ingest;

/** Why a load will not run as asked. The message says what releases it. */
public record Hold(Reason reason, String message) {
    /** Only a full refresh releases a change; force releases a shrink. */
    public enum Reason {
        TABLE_CHANGED,
        CURSOR_CHANGED,
        KEY_CHANGED,
        SHRINK
    }
}
