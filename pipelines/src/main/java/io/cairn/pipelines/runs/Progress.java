package io.cairn.pipelines.runs;

import java.util.function.Supplier;

/** Hears what a run is doing now. It may be called very often, so it must be quick. */
@FunctionalInterface
public interface Progress {
    Progress IGNORED = (stage, activity) -> {};

    void report(String stage, Supplier<String> activity);
}
