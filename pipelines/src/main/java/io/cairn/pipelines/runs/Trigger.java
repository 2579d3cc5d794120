package io.cairn.pipelines.runs;

/** What started a run. */
public enum Trigger {
    COMMAND,
    API,
    SCHEDULE,
    RETRY
}
