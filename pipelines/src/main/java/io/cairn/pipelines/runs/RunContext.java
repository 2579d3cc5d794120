package io.cairn.pipelines.runs;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A run in progress. Each stage's report is stored as soon as the stage ends. */
public final class RunContext {
    private final Run run;
    private final StageReports reports;
    private final Progress progress;
    private final List<RunStatus> outcomes = new ArrayList<>();

    RunContext(Run run, StageReports reports, Progress progress) {
        this.run = run;
        this.reports = reports;
        this.progress = progress;
    }

    public Run run() {
        return run;
    }

    /** Runs a stage whose failure is the run's. */
    public void requiredStage(String name, Consumer<StageLog> work) {
        CairnException failure = attempt(name, work);
        if (failure != null) {
            throw failure;
        }
    }

    /** Runs a stage whose failure makes the run partial and stops nothing else. */
    public void stage(String name, Consumer<StageLog> work) {
        attempt(name, work);
    }

    private @Nullable CairnException attempt(String name, Consumer<StageLog> work) {
        StageLog log = new StageLog(name, progress);
        CairnException failure = null;
        try {
            work.accept(log);
        } catch (RuntimeException e) {
            failure = explain(e);
        }
        StageReport report = log.report(failure == null ? null : failure.getMessage());
        outcomes.add(report.status());
        reports.add(run.id(), outcomes.size(), report);
        return failure;
    }

    /** The status of the run if nothing more happens. */
    RunStatus status() {
        if (outcomes.contains(RunStatus.HELD)) {
            return RunStatus.HELD;
        }
        return outcomes.stream().allMatch(RunStatus.SUCCEEDED::equals) ? RunStatus.SUCCEEDED : RunStatus.PARTIAL;
    }

    /** The message of an unforeseen failure may hold anything, so the run keeps only its type and place. */
    public static CairnException explain(Throwable problem) {
        if (problem instanceof CairnException known) {
            return known;
        }
        if (problem instanceof OutOfMemoryError) {
            return new CairnException(
                    ErrorCode.INTERNAL, "Cairn ran out of memory. Give it more, as with JAVA_OPTS=-Xmx2g.", problem);
        }
        Throwable trace = new Throwable(problem.getClass().getName());
        trace.setStackTrace(problem.getStackTrace());
        LoggerFactory.getLogger(RunContext.class).error("A run met a fault in Cairn", trace);
        String place = Arrays.stream(problem.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.cairn."))
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        return new CairnException(
                ErrorCode.INTERNAL,
                "A fault in Cairn: " + problem.getClass().getSimpleName() + place + ". Please report it.",
                problem);
    }
}
