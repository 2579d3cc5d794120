package io.cairn.pipelines.format;

import java.util.List;

/**
 * A fault in a file. Its message never holds a secret.
 *
 * @param line from 1; 0 if it concerns the whole file
 * @param field such as {@code spec.schedule.crons[0]}; empty if it concerns no field
 */
public record Problem(Severity severity, String file, int line, String field, String message) {
    /** Only an error stops a file from being applied. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Problem error(String file, int line, String message) {
        return new Problem(Severity.ERROR, file, line, "", message);
    }

    public static boolean anyError(List<Problem> problems) {
        return problems.stream().anyMatch(problem -> problem.severity == Severity.ERROR);
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + ": " + (severity == Severity.WARNING ? "warning: " : "")
                + (field.isEmpty() ? "" : field + ": ") + message;
    }
}
