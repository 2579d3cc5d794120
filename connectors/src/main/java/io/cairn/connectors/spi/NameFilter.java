package io.cairn.connectors.spi;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Case-blind regular expressions, anchored at a name's start. No includes means all names, and excludes win. */
public final class NameFilter {
    private final List<Pattern> includes;
    private final List<Pattern> excludes;

    private NameFilter(List<Pattern> includes, List<Pattern> excludes) {
        this.includes = includes;
        this.excludes = excludes;
    }

    public static NameFilter all() {
        return of(List.of(), List.of());
    }

    /** Throws {@link CairnException} for an expression that does not compile. */
    public static NameFilter of(List<String> includes, List<String> excludes) {
        return new NameFilter(compile(includes), compile(excludes));
    }

    static NameFilter exactly(List<String> names) {
        return of(
                names.stream()
                        .distinct()
                        .map(name -> Pattern.quote(name) + "\\z")
                        .toList(),
                List.of());
    }

    private static List<Pattern> compile(List<String> expressions) {
        try {
            return expressions.stream()
                    .map(expression -> Pattern.compile(
                            expression, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL))
                    .toList();
        } catch (PatternSyntaxException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The filter '" + e.getPattern() + "' is not a regular expression: " + e.getDescription()
                            + ". For any characters write .* and not *.",
                    e);
        }
    }

    public List<String> includes() {
        return includes.stream().map(Pattern::pattern).toList();
    }

    public List<String> excludes() {
        return excludes.stream().map(Pattern::pattern).toList();
    }

    public boolean excludes(String name) {
        return anyMatches(excludes, name);
    }

    public boolean matches(String name) {
        return (includes.isEmpty() || anyMatches(includes, name)) && !anyMatches(excludes, name);
    }

    private static boolean anyMatches(List<Pattern> patterns, String name) {
        for (Pattern pattern : patterns) {
            if (pattern.matcher(name).lookingAt()) {
                return true;
            }
        }
        return false;
    }
}
