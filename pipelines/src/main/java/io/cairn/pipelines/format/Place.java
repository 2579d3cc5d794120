package io.cairn.pipelines.format;

import io.cairn.core.CairnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A field of a document, at which problems can be reported. */
public record Place(String file, Map<String, Integer> lines, String field, List<Problem> problems) {
    /** The key may be a path with dots. */
    public Place at(String key) {
        return new Place(file, lines, field.isEmpty() ? key : field + "." + key, problems);
    }

    public Place at(int index) {
        return new Place(file, lines, field + "[" + index + "]", problems);
    }

    /** For a field that is missing, the line of the nearest one around it. */
    public int line() {
        String path = field;
        while (!path.isEmpty() && !lines.containsKey(path)) {
            path = path.substring(0, Math.max(0, Math.max(path.lastIndexOf('.'), path.lastIndexOf('['))));
        }
        return lines.getOrDefault(path, 0);
    }

    public void error(String message) {
        problems.add(new Problem(Problem.Severity.ERROR, file, line(), field, message));
    }

    public void warning(String message) {
        problems.add(new Problem(Problem.Severity.WARNING, file, line(), field, message));
    }

    /** Runs a step, and reports its refusal here. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (CairnException e) {
            error(e.getMessage());
            return Optional.empty();
        }
    }
}
