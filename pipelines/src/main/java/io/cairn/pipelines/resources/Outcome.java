package io.cairn.pipelines.resources;

import io.cairn.pipelines.format.Problem;
import io.cairn.pipelines.format.Shapes;
import java.util.List;
import java.util.stream.Collectors;

/** The result of applying. With any error there are no changes. */
public record Outcome(List<Change> changes, List<Problem> problems) {
    public boolean valid() {
        return !Problem.anyError(problems);
    }

    /** For callers that make their own files: throws the errors as one. */
    public Outcome orThrow() {
        if (!valid()) {
            throw Shapes.invalid(problems.stream()
                    .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                    .map(problem -> (problem.field().isEmpty() ? "" : problem.field() + ": ") + problem.message())
                    .collect(Collectors.joining(" ")));
        }
        return this;
    }
}
