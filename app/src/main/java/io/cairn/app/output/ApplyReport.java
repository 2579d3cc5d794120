package io.cairn.app.output;

import static java.util.Objects.requireNonNullElse;

import io.cairn.pipelines.format.Problem;
import io.cairn.pipelines.resources.Change;
import io.cairn.pipelines.resources.Drafts;
import io.cairn.pipelines.resources.Outcome;
import java.util.ArrayList;
import java.util.List;

/** What checking or applying some files came to. Problems go to standard error, and into the JSON. */
public record ApplyReport(List<Problem> problems, List<String> lines, JsonObject json) implements Printable {
    public static ApplyReport of(Drafts drafts) {
        boolean valid = !Problem.anyError(drafts.problems());
        return new ApplyReport(
                drafts.problems(),
                valid
                        ? drafts.labels().stream()
                                .map(label -> label + " is valid")
                                .toList()
                        : List.of(),
                new JsonObject().with("resources", drafts.labels()));
    }

    public static ApplyReport of(Outcome outcome, boolean dryRun) {
        List<String> lines = new ArrayList<>();
        for (Change change : outcome.changes()) {
            boolean same = change.action() == Change.Action.UNCHANGED;
            lines.add(change.kind().word() + ":" + change.name() + (dryRun && !same ? " would be " : " ")
                    + Words.of(change.action()));
            change.differences()
                    .forEach(difference -> lines.add(
                            "  " + difference.field() + ": " + requireNonNullElse(difference.before(), "(none)")
                                    + " -> " + requireNonNullElse(difference.after(), "(none)")));
        }
        return new ApplyReport(
                outcome.problems(),
                lines,
                new JsonObject()
                        .with("dryRun", dryRun)
                        .with(
                                "changes",
                                outcome.changes().stream()
                                        .map(change -> new JsonObject()
                                                .with("kind", change.kind().word())
                                                .with("name", change.name())
                                                .with("action", change.action())
                                                .with(
                                                        "differences",
                                                        change.differences().stream()
                                                                .map(difference -> new JsonObject()
                                                                        .with("field", difference.field())
                                                                        .with("before", difference.before())
                                                                        .with("after", difference.after()))
                                                                .toList()))
                                        .toList()));
    }

    @Override
    public void printNotes(Terminal terminal) {
        problems.forEach(problem -> terminal.withResultsAsNotes().line(problem.toString()));
        long errors = problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .count();
        if (errors > 0) {
            terminal.error(Words.count(errors, "error") + ". Nothing was changed.");
        }
    }

    @Override
    public void print(Terminal terminal) {
        lines.forEach(terminal::line);
    }

    @Override
    public Object toJson() {
        return json.with("valid", !Problem.anyError(problems))
                .with(
                        "problems",
                        problems.stream()
                                .map(problem -> new JsonObject()
                                        .with("severity", problem.severity())
                                        .with("file", problem.file())
                                        .with("line", problem.line())
                                        .with("field", problem.field())
                                        .with("message", problem.message()))
                                .toList());
    }
}
