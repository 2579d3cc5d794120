package io.cairn.pipelines.runs;

/** What becomes of a new run while another of its pipeline has not finished. */
public enum Concurrency {
    /** They overlap. */
    ALLOW,
    /** The new one is skipped. */
    FORBID,
    /** The old one is cancelled, and the new one follows it. */
    REPLACE,
    /** The new one waits its turn. */
    WAIT
}
